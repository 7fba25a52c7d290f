import { expect, it } from "vitest";
import { REPOSITORY, run, wireproof } from "../support/command.js";

it("has generated/ as `npm run generate` writes it", async () => {
  const check = await run(REPOSITORY, wireproof("generate", "--check"));
  expect(check.status, check.stdout + check.stderr).toBe(0);
});

it("has specs with no fault, not even in an example", async () => {
  const lint = await run(REPOSITORY, wireproof("lint", "--strict"));
  expect(lint.status, lint.stdout + lint.stderr).toBe(0);
});
