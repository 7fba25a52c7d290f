import { describe, expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { read } from "../support/read.js";

describe("include and exclude", () => {
  const spec = openapi({
    paths: {
      "/pets": { get: { operationId: "list", tags: ["pets"] } },
      "/pets/mine": { get: { operationId: "mine", tags: ["pets"] } },
      "/pets/mine/toys": { get: { operationId: "toys" } },
      "/shop": {
        get: { operationId: "shop", responses: { 200: { $ref: "#/none" } } },
      },
    },
  });

  test.each([
    [{ include: ["pets"] }, ["list", "mine"]],
    [{ include: ["/pets/*"] }, ["mine"]],
    [
      { include: { paths: ["/pets/**"] }, exclude: { operations: ["mine"] } },
      ["list", "toys"],
    ],
    [{ exclude: ["shop", "pets"] }, ["toys"]],
  ])(
    "%j, where a dropped operation's faults do not count",
    async (options, ids) => {
      const { api } = await read(spec, options);
      expect(api.operations.map(({ id }) => id)).toEqual(ids);
    },
  );

  test("an entry that matches nothing is a warning", async () => {
    const { diagnostics } = await read(spec, {
      include: { tags: ["pets", "pet"] },
    });
    expect(diagnostics).toContainEqual(
      expect.objectContaining({
        code: "unmatched-filter",
        mend: "Did you mean `pets`?",
      }),
    );
  });
});
