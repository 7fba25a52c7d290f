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

  test.each([[["lsit"]], [[]]])(
    "an include of %j is an error",
    async (include) => {
      const { plan, codes } = await read(spec, { include });
      expect(plan).toBeUndefined();
      expect(codes).toContain("unmatched-filter");
    },
  );

  test.each([
    [{ include: ["petsGet"] }, ["petsGet"]],
    [{ include: { operations: ["getToys"] } }, ["getToys"]],
    [{ exclude: ["petsGet", "getToys", "find1"] }, ["find2"]],
    [
      {
        include: ["catsFindOld"],
        names: {
          operation: (name) => (name === "find1" ? "catsFindOld" : undefined),
        },
      },
      ["catsFindOld"],
    ],
    // Alone it would be `search`, which only its rival kept it from.
    [{ include: ["catsSearch"], names: "short" }, ["catsSearch"], "search"],
  ])("%j takes functions' names", async (options, calls, stem = "find") => {
    const paths = {
      "/pets": { get: { operationId: "pets/get" } },
      "/toys": { get: {} },
      "/cats": { get: { operationId: `${stem}_1` } },
      "/dogs": { get: { operationId: `${stem}_2` } },
    };
    const { plan, codes } = await read(openapi({ paths }), options);
    expect(plan.operations.map(({ names }) => names.call)).toEqual(calls);
    expect(codes).toEqual([]);
  });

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
