import { join } from "node:path";
import { expect, it } from "vitest";
import { contentsOf, REPOSITORY } from "../support/command.js";
import {
  MERELY_STRICT,
  NODE_PROJECT,
  typeErrors,
  workspace,
} from "../support/project.js";

// Some errors appear only without the stricter settings, which most consumers do not have.
it.each([
  ["a project that is merely strict", MERELY_STRICT],
  ["a Node project without the DOM library", NODE_PROJECT],
])("has a runtime that compiles in %s", (_, options) => {
  const root = workspace(contentsOf(join(REPOSITORY, "generator/runtime")));
  expect(typeErrors(root, options)).toEqual([]);
});
