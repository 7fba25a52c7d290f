import { expect, it } from "vitest";
import { integer, linesOf, string } from "./support.js";

const answering = (responses) => ({
  paths: { "/a": { get: { operationId: "call", responses } } },
});

it("reports the headers that are added, removed, retyped or no longer promised", async () => {
  const before = answering({
    200: {
      headers: {
        Gone: { schema: string },
        Count: { schema: integer },
        Sure: { schema: string, required: true },
        Same: { schema: string },
      },
    },
    429: { headers: { Wait: { schema: integer } } },
  });
  const after = answering({
    200: {
      headers: {
        New: { schema: string },
        Count: { schema: string },
        Sure: { schema: string },
        SAME: { schema: string },
      },
    },
    429: {},
  });
  expect((await linesOf(before, after)).sort()).toEqual([
    expect.stringMatching(/^breaking: call declaredHeaders.count .*string/),
    "breaking: call declaredHeaders.gone was removed",
    "breaking: call error.declaredHeaders.wait was removed",
    "caution: call declaredHeaders.sure is now optional",
    "compatible: call declaredHeaders.new was added",
  ]);
});
