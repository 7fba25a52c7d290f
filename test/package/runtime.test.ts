import { readdirSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { expect, it } from "vitest";
import { linkRuntime } from "../../generator/kit/link/link.js";
import { partNamed } from "../../generator/kit/link/part.js";
import { runtimeValue } from "../../generator/kit/files/symbols.js";
import { contentsOf, REPOSITORY } from "../support/command.js";
import {
  MERELY_STRICT,
  NODE_PROJECT,
  typeErrors,
  workspace,
} from "../support/project.js";

const PARTS = readdirSync(join(REPOSITORY, "generator/runtime"));
const EVERYTHING = PARTS.flatMap((part) =>
  [...partNamed(part).declared.keys()].map((name) => runtimeValue(part, name)),
);

// `npm run lint` holds the declarations to this. What is left to test is how they are joined.
it("copies the runtime as Prettier prints it by default", async () => {
  const some = EVERYTHING.filter((_, index) => index % 97 === 0);
  for (const [, text] of linkRuntime(some, ".js"))
    expect(await format(text, { parser: "babel-ts" })).toBe(text);
});

// Some errors appear only without the stricter settings, which most consumers do not have.
it.each([
  ["a project that is merely strict", MERELY_STRICT],
  ["a Node project without the DOM library", NODE_PROJECT],
])("has a runtime that compiles in %s", (_, options) => {
  const root = workspace(Object.fromEntries(linkRuntime(EVERYTHING, ".js")));
  expect(typeErrors(root, options)).toEqual([]);
});

it("has no parts that import each other, so that any order of loading works", () => {
  const visit = (path) => {
    const { imported } = partNamed(path.at(-1));
    for (const part of new Set([...imported.values()].map((use) => use.part))) {
      expect(path).not.toContain(part);
      visit([...path, part]);
    }
  };
  for (const part of PARTS) visit([part]);
});

it("copies a declaration with its comment and what it needs, and no more", () => {
  const files = Object.fromEntries(
    linkRuntime([runtimeValue("checks", "isUuid")], ".js"),
  );
  expect(Object.keys(files)).toEqual(["runtime/checks.ts"]);
  expect(files["runtime/checks.ts"]).toContain("function isUuid(");
  expect(files["runtime/checks.ts"]).not.toContain("isEmail");
  expect(typeErrors(workspace(files))).toEqual([]);
});

it("declares each symbol that the generator names", () => {
  const source = Object.values(contentsOf(join(REPOSITORY, "generator"))).join(
    "",
  );
  const symbols = [
    ...source.matchAll(/runtime(?:Value|Type)\(\s*"([\w-]+)",\s*"(\w+)"/g),
  ];
  expect(symbols.length).toBeGreaterThan(50);
  const missing = symbols.filter(
    ([, part, name]) => !partNamed(part).declared.has(name),
  );
  expect(missing.map(([text]) => text)).toEqual([]);
});
