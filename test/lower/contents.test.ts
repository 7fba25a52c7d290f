import { describe, expect, test } from "vitest";
import { resolve } from "../../generator/model/walk.js";
import { readOperation } from "../support/read.js";

const STRING = { type: "string" };
const BINARY = { type: "string", format: "binary" };
const object = (properties, more = {}) => ({
  type: "object",
  properties,
  ...more,
});
const PET = object({ name: STRING });
const embedded = (contentSchema) => ({
  ...STRING,
  contentMediaType: "application/json",
  contentSchema,
});

/** A schema in a few words. */
function sketch(schema, api) {
  const { kind, properties, members } = resolve(schema, api.definitions);
  if (members) return members.map((member) => sketch(member, api)).join("|");
  if (!properties) return kind;
  return `{${properties.map((one) => `${one.name}:${sketch(one.schema, api)}`).sort()}}`;
}

function described(contents, api) {
  return contents.map(({ mediaType, format, item, schema }) =>
    [mediaType, item ?? format, sketch(schema, api)].join(" "),
  );
}

async function response(content) {
  const { api, operation, codes } = await readOperation({
    responses: { 200: { content } },
  });
  return [...described(operation.responses[0].contents, api), ...codes];
}

test.each([
  [
    "Application/JSON; charset=utf-8",
    PET,
    "application/json json {name:string}",
  ],
  [
    "application/problem+json",
    undefined,
    "application/problem+json json unknown",
  ],
  ["*/*", PET, "*/* json {name:string}"],
  ["*/*", STRING, "*/* text string"],
  ["*/*", undefined, "*/* bytes binary"],
  ["text/csv", BINARY, "text/csv bytes binary"],
  ["image/png", STRING, "image/png bytes binary"],
  ["application/xml", PET, "application/xml text string", "unchecked-body"],
  ["json", PET, "application/json json {name:string}", "invalid-field"],
  ["application/x-ndjson", PET, "application/x-ndjson lines {name:string}"],
  [
    "application/jsonl",
    { type: "array", items: PET },
    "application/jsonl lines {name:string}",
  ],
  ["application/stream+json", STRING, "application/stream+json lines unknown"],
])("a %s response of %j", async (type, schema, ...expected) => {
  expect(await response({ [type]: { schema } })).toEqual(expected);
});

test("media types that differ in a parameter allow either schema", async () => {
  expect(
    await response({
      "application/json; v=1": { schema: STRING },
      "application/json; v=2": { schema: PET },
    }),
  ).toEqual(["application/json json string|{name:string}"]);
});

test.each([
  [{}, "event {data:string,event:string,id:string}"],
  [{ schema: STRING }, "text string"],
  [{ schema: PET }, "json {name:string}"],
  [{ schema: { type: "array", items: PET } }, "json {name:string}"],
  [{ schema: object({ data: PET }) }, "json {data:{name:string}}"],
  [
    { schema: object({ event: STRING, data: PET }) },
    "jsonEvent {data:{name:string},event:string}",
  ],
  [
    {
      schema: object(
        { event: STRING, data: PET, user: STRING },
        { required: ["user"] },
      ),
    },
    "json {data:{name:string},event:string,user:string}",
  ],
  [{ itemSchema: object({ data: STRING }) }, "event {data:string}"],
  [
    { itemSchema: object({ data: embedded(PET) }) },
    "jsonEvent {data:{name:string}}",
  ],
  [
    {
      itemSchema: object(
        { data: STRING },
        {
          oneOf: [
            object({ data: embedded(PET) }),
            object({ data: { const: "[DONE]" } }),
          ],
        },
      ),
    },
    "jsonEvent {data:{name:string}}",
  ],
  [{ itemSchema: PET }, "json {name:string}"],
])("the item of the event stream %j", async (media, expected) => {
  expect(await response({ "text/event-stream": media })).toEqual([
    `text/event-stream ${expected}`,
  ]);
});

test("a request prefers JSON whatever the spec's order, and names one type for a range", async () => {
  const types = [
    "application/xml",
    "application/x-www-form-urlencoded",
    "text/json",
    "*/*",
  ];
  for (const order of [types, types.toReversed()]) {
    const content = Object.fromEntries(
      order.map((type) => [type, { schema: PET }]),
    );
    const { operation } = await readOperation({ requestBody: { content } });
    expect(operation.body.contents.map(({ mediaType }) => mediaType)).toEqual([
      "application/json",
      "text/json",
      "application/x-www-form-urlencoded",
      "application/xml",
    ]);
  }
});

test("a form keeps its encodings", async () => {
  const encoding = {
    b: { style: "deepObject" },
    a: { contentType: "image/png" },
  };
  const { operation } = await readOperation({
    requestBody: {
      content: { "multipart/form-data": { schema: PET, encoding } },
    },
  });
  expect(operation.body.contents[0].encodings).toEqual([
    { name: "a", contentType: "image/png" },
    {
      name: "b",
      serialization: {
        style: "deepObject",
        explode: true,
        allowReserved: false,
      },
    },
  ]);
});

describe("Swagger 2.0", () => {
  const swagger = (operation, parts = {}) =>
    readOperation(operation, { swagger: "2.0", ...parts });
  const list = (more) => ({ name: "a", type: "array", items: STRING, ...more });

  test("servers and security", async () => {
    const { api, codes } = await swagger(
      {},
      {
        host: "a.test",
        basePath: "/v1/",
        schemes: ["http", "https"],
        securityDefinitions: { login: { type: "basic" } },
      },
    );
    expect(api.servers.map(({ url }) => url)).toEqual([
      "https://a.test/v1",
      "http://a.test/v1",
    ]);
    expect(api.securitySchemes).toEqual([{ name: "login", kind: "basic" }]);
    expect(codes).toEqual([]);
  });

  test.each([
    [undefined, "form", false],
    ["multi", "form", true],
    ["tsv", "tabDelimited", false],
    ["pipes", "pipeDelimited", false],
  ])("collectionFormat %s", async (collectionFormat, style, explode) => {
    const { operation } = await swagger({
      parameters: [list({ in: "query", collectionFormat })],
    });
    expect(operation.parameters).toMatchObject([
      { style, explode, schema: { kind: "array" } },
    ]);
  });

  test.each([
    [
      [{ in: "body", name: "b", schema: PET }],
      "application/json json {name:string}",
    ],
    [
      [list({ in: "formData" })],
      "application/x-www-form-urlencoded form {a:array}",
    ],
    [
      [{ in: "formData", name: "f", type: "file" }],
      "multipart/form-data multipart {f:binary}",
    ],
  ])("the body of %j", async (parameters, expected) => {
    const { api, operation } = await swagger({ parameters });
    expect(described(operation.body.contents, api)).toEqual([expected]);
  });

  test.each([
    [
      ["application/json", "text/html"],
      PET,
      "application/json json {name:string}",
    ],
    [["application/zip"], { type: "file" }, "application/zip bytes binary"],
    [["application/zip"], undefined, "application/zip bytes binary"],
    [["text/plain"], STRING, "text/plain text string"],
    [["text/event-stream"], PET, "text/event-stream json {name:string}"],
  ])(
    "producing %j, a failure is still JSON",
    async (produces, schema, expected) => {
      const { api, operation } = await swagger({
        produces,
        responses: { 200: { schema }, 404: { schema: PET } },
      });
      expect(
        operation.responses.map(({ contents }) => described(contents, api)),
      ).toEqual([[expected], ["application/json json {name:string}"]]);
    },
  );
});
