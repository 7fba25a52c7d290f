// The log and the overlay in this fixture were written by the client and the command of commit c23e172. Never rewrite them.
import { join } from "node:path";
import { expect, test } from "vitest";
import { measuredIssuesOf } from "../../generator/cli/commands/measured-issues.js";
import { wireCheck } from "../../generator/model/checks/evaluate.js";
import { DEFAULT_OPTIONS } from "../../generator/project/options.js";
import { readApi } from "../../generator/project/read.js";
import { contentsOf } from "../support/command.js";
import { mend } from "./support.js";

const FIXTURE = join(import.meta.dirname, "../fixtures/released-mend");
const files = contentsOf(FIXTURE);

/** For each answer that the log was made from, whether the spec takes it under these overlays. */
async function verdicts(...overlays) {
  const input = join(FIXTURE, "openapi.yaml");
  const { plan, diagnostics } = await readApi({
    ...DEFAULT_OPTIONS,
    input,
    overlays,
  });
  expect(diagnostics).toEqual([]);
  return JSON.parse(files["answers.json"]).map(({ status, body }) => {
    const response = plan.operations[0].successes.find(
      (one) => one.status === status,
    );
    if (!response) return false;
    const check = wireCheck(response.contents[0].schema, plan.api.definitions);
    return measuredIssuesOf(check, body).length === 0;
  });
}

test("a released client's log still mends, without the address that it holds", async () => {
  expect(await verdicts()).toEqual([false, false, false, false]);
  const { root, text, stdout } = await mend(files, undefined, "new.yaml");
  expect(await verdicts(join(root, "new.yaml"))).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(files["drift.jsonl"]).toContain("ann@mail.example");
  expect(text + stdout).not.toContain("ann@");
});

test("a released overlay still applies", async () => {
  expect(await verdicts(join(FIXTURE, "overlay.yaml"))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});
