// TypeScript 7 has no compiler API of the old kind, so wireproof must keep to its own copy of 5.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { OUTPUTS } from "../../generator/outputs/index.js";
import { packed, shell } from "../package/support.js";
import { REPOSITORY } from "../support/command.js";
import { STRICTEST } from "../support/compiler.js";
import { workspace } from "../support/project.js";

const ENTRIES =
  "index handlers mocks openapi queries schemas sdk tools valibot zod";
const OPTIONS = Object.fromEntries(
  OUTPUTS.flatMap(({ option = [] }) => option).map((name) => [name, true]),
);
const textOf = (path) => readFileSync(join(REPOSITORY, path), "utf8");

it("generates beside TypeScript 7, which compiles every entry", async () => {
  const root = workspace({
    "tsconfig.json": {
      compilerOptions: {
        ...STRICTEST,
        skipLibCheck: false,
        lib: ["esnext", "dom"],
      },
    },
    "openapi.yaml": textOf("test/golden/handlers/input/openapi.yaml"),
    "valibot.ts": textOf("test/plugins/examples/valibot.ts"),
    "wireproof.config.ts": `import { defineConfig } from "wireproof";
      import { valibot } from "./valibot.js";
      export default defineConfig({
        apis: [
          { input: "openapi.yaml", output: "src/api", ...${JSON.stringify(OPTIONS)}, plugins: [valibot] },
          { input: "openapi.yaml", output: "src/used", include: "used" },
        ],
      });`,
    "src/app.ts": 'export { createClient } from "./used/index.js";',
  });
  await shell(
    root,
    `npm install --save-dev typescript@7 zod@4 valibot@1 ${await packed()}`,
  );
  expect(await shell(root, "npx --no -- tsc --version")).toMatch(
    /^Version 7\./,
  );

  await shell(root, "npx --no wireproof generate");
  const missing = ENTRIES.split(" ").filter(
    (name) => !existsSync(join(root, `src/api/${name}.ts`)),
  );
  expect(missing).toEqual([]);
  expect(await shell(root, "npx --no tsc")).toBe("");
});
