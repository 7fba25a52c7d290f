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

describe("pagination", () => {
  const Page = {
    type: "object",
    properties: {
      data: { type: "array" },
      meta: { type: "object", properties: { next: { type: "string" } } },
    },
  };
  const paged = async (extension, pagination = {}) => {
    const schema = { allOf: [{ $ref: "#/components/schemas/Page" }] };
    const get = {
      operationId: "list",
      parameters: [{ name: "after", in: "query" }],
      responses: { 200: { content: { "application/json": { schema } } } },
      "x-pagination": extension,
    };
    const spec = openapi({
      paths: { "/a": { get } },
      components: { schemas: { Page } },
    });
    const { api, codes } = await read(spec, { pagination });
    return { pagination: api?.operations[0].pagination, codes };
  };
  const cursor = {
    style: "cursor",
    parameter: "after",
    items: "data",
    next: "meta.next",
  };

  test("comes from the spec", async () => {
    expect((await paged(cursor)).pagination).toEqual({
      ...cursor,
      items: ["data"],
      next: ["meta", "next"],
    });
  });

  test.each(["list", "GET /a"])("the option for %s wins", async (key) => {
    const { pagination } = await paged(cursor, {
      [key]: { style: "link", items: "data" },
    });
    expect(pagination).toEqual({ style: "link", items: ["data"] });
  });

  test.each([
    { style: "token" },
    { parameter: "before" },
    { items: "meta" },
    { next: "meta.more" },
    { next: undefined },
  ])(
    "%j is a warning in the spec, and an error in the options",
    async (change) => {
      const rule = { ...cursor, ...change };
      expect(await paged(rule)).toEqual({ codes: ["ignored-pagination"] });
      expect((await paged(undefined, { list: rule })).codes).toEqual([
        "invalid-pagination",
      ]);
    },
  );

  test("an option for no operation is an error", async () => {
    expect((await paged(undefined, { lsit: cursor })).codes).toEqual([
      "invalid-pagination",
    ]);
  });
});
