import { join } from "node:path";
import { expect, it } from "vitest";
import { contentsOf, REPOSITORY } from "../support/command.js";
import { MERELY_STRICT, typeErrors, workspace } from "../support/project.js";

// Some errors appear only without the stricter settings, which most consumers do not have.
it("has a runtime that compiles in a project that is merely strict", () => {
  const root = workspace(contentsOf(join(REPOSITORY, "generator/runtime")));
  expect(typeErrors(root, MERELY_STRICT)).toEqual([]);
});
