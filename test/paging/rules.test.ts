import { expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { read } from "../support/read.js";

const Page = {
  type: "object",
  properties: {
    data: { type: "array", items: {} },
    meta: { type: "object", properties: { next: { type: "string" } } },
  },
};
const schema = { allOf: [{ $ref: "#/components/schemas/Page" }] };
const page = { content: { "application/json": { schema } } };

async function paged(extension, pagination = {}, responses = { 200: page }) {
  const get = {
    operationId: "list",
    parameters: [{ name: "after", in: "query", schema: {} }],
    responses,
    "x-pagination": extension,
  };
  const spec = openapi({
    paths: { "/a": { get } },
    components: { schemas: { Page } },
  });
  const { plan, codes } = await read(spec, { pagination });
  return { paging: plan?.operations[0].paging, codes };
}

const cursor = {
  style: "cursor",
  parameter: "after",
  items: "data",
  next: "meta.next",
};

test("a rule comes from the spec", async () => {
  expect((await paged(cursor)).paging).toMatchObject({
    style: "cursor",
    items: ["data"],
    next: ["meta", "next"],
  });
});

test.each(["list", "GET /a"])("the option for %s wins", async (key) => {
  const { paging } = await paged(cursor, {
    [key]: { style: "link", items: "data" },
  });
  expect(paging).toMatchObject({ style: "link", items: ["data"] });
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

test("`default` is paged only where the client reads it as the success", async () => {
  expect((await paged(cursor, {}, { default: page })).paging).toBeDefined();
  const redirected = { 301: { description: "Moved" }, default: page };
  expect(await paged(cursor, {}, redirected)).toEqual({
    codes: ["ignored-pagination"],
  });
});
