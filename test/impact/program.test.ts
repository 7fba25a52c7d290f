import { mkdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, it } from "vitest";
import { openProgram } from "../../generator/project/program/index.js";
import { workspace } from "../support/project.js";

const project = (compilerOptions, rest = {}) => ({
  compilerOptions: { module: "nodenext", types: [], ...compilerOptions },
  include: ["src"],
  ...rest,
});

it("follows references, aliases and unbuilt packages to a client in memory", () => {
  const root = workspace({
    "tsconfig.json": { files: [], references: [{ path: "app" }] },
    "app/tsconfig.json": project(
      { paths: { "~/*": ["./src/*"] } },
      { references: [{ path: "../lib" }] },
    ),
    "app/src/main.ts": 'export { fresh } from "~/inner.js";',
    "app/src/inner.ts": 'export * from "lib";',
    "app/src/old.js": 'import "./inner.js";',
    "app/src/bundle.js": "console.log(1);",
    "app/src/View.vue":
      '<template>\n</template>\n<script setup generic="T extends A<B>">import "lib";</script>',
    "lib/package.json": { type: "module", exports: "./dist/index.js" },
    "lib/tsconfig.json": project({
      composite: true,
      rootDir: "src",
      outDir: "dist",
    }),
    "lib/src/index.ts": 'export * from "./api/index.js";',
    "lib/src/api/index.ts": "export const stale = 1;",
  });
  mkdirSync(join(root, "node_modules"));
  symlinkSync(join(root, "lib"), join(root, "node_modules/lib"), "junction");
  const files = new Map([["index.ts", () => "export const fresh = 1;"]]);
  const { program, sources } = openProgram(
    [join(root, "tsconfig.json")],
    [{ folder: join(root, "lib/src/api"), files }],
  );
  expect(sources.map(({ path }) => relative(root, path)).sort()).toEqual([
    "app/src/View.vue",
    "app/src/inner.ts",
    "app/src/main.ts",
    "app/src/old.js",
    "lib/src/index.ts",
  ]);
  const errors = sources.flatMap(({ file }) =>
    program.getSemanticDiagnostics(file),
  );
  expect(errors.map(({ messageText }) => messageText)).toEqual([]);
  const { file } = sources.find(({ isPartial }) => isPartial);
  expect(file.text.split("\n").map((line) => line.trim())).toEqual([
    "",
    "",
    'import "lib";',
  ]);
});
