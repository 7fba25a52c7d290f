import { expect, test } from "vitest";
import { logOf, mend, object, ref, reportOf, specOf } from "./support.js";

function mendRounded(id, limit) {
  const issue = { path: ["id"], keyword: "format", limit, received: "number" };
  return mend({
    "openapi.yaml": specOf(ref("Pet"), { Pet: object({ id }) }),
    "drift.jsonl": logOf(reportOf([issue])),
  });
}

test.each([
  { type: "integer" },
  { type: ["integer", "null"], format: "int32" },
  { anyOf: [{ type: "string" }, { type: "integer" }] },
])("a rounded %j gets the format int64", async (id) => {
  const { actions } = await mendRounded(id, "int64");
  expect(JSON.stringify(actions)).toContain('"format":"int64"');
});

test.each([
  [{ type: "integer", format: "int64" }, 'int64: "bigint"'],
  [{ type: "number", format: "decimal" }, "scalars"],
])("a rounded %j keeps its format, and needs %s", async (id, advice) => {
  const { actions = [], stdout, stderr } = await mendRounded(id, id.format);
  expect(actions).toEqual([]);
  expect(stdout + stderr).toContain(advice);
});
