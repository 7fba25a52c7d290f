import { expect, it } from "vitest";
import { cli, REPOSITORY } from "../support/command.js";

it("has generated/ as `npm run generate` writes it", async () => {
  const check = await cli(REPOSITORY, ["generate", "--check"]);
  expect(check.status, check.stdout + check.stderr).toBe(0);
});

it("has specs with no fault, not even in an example", async () => {
  const lint = await cli(REPOSITORY, ["lint", "--strict"]);
  expect(lint.status, lint.stdout + lint.stderr).toBe(0);
});
