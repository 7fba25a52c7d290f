// Has kubb write a spec's Zod schemas to client/. Its command line always asks the network for a newer release.
import { pluginZod } from "@kubb/plugin-zod";
import { createKubb, defineConfig } from "kubb";

const config = defineConfig({
  root: process.cwd(),
  input: process.argv[2]!,
  output: { path: "client" },
  plugins: [pluginZod()],
});
await createKubb(config).build();
