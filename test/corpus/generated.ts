import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { generate } from "../../generator/index.js";
import { linkPackages } from "../support/packages.js";

const scratch = linkPackages(mkdtempSync(join(tmpdir(), "wireproof-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function newFolder() {
  const root = mkdtempSync(join(scratch, "case-"));
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  return root;
}

/** Generates a client, and loads its `index.ts` and one more entry. */
export async function generated(input, entry, options) {
  const root = newFolder();
  const output = join(root, "client");
  await generate({ input, output, formatter: "none", ...options });
  const outfile = join(root, "bundle.cjs");
  const contents = ["index", entry]
    .map((name) => `export * as ${name} from "./${name}.ts";`)
    .join("\n");
  buildSync({
    stdin: { contents, resolveDir: output },
    bundle: true,
    format: "cjs",
    packages: "external",
    outfile,
  });
  return { root, ...createRequire(import.meta.url)(outfile) };
}
