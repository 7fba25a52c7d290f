import fc from "fast-check";
import { expect, test } from "vitest";
import { openapi, typeErrors } from "../support/project.js";
import {
  DONE,
  integer,
  listOf,
  object,
  ref,
  reply,
  serverFor,
  string,
} from "./support.js";

const PLAIN = { noNullPrototype: true };
const TRICKY = [..."az09 ,;=&+%/?#|[]{}\"'\\.~é名😀", "%2C", "true", "null"];
const time = { ...string, format: "date-time" };
const long = { ...integer, format: "int64" };
const dates = fc.date({
  min: new Date("0001-01-01"),
  max: new Date("9999-01-01"),
  noInvalidDate: true,
});
const longs = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n });
const numbers = fc
  .double({ noNaN: true, noDefaultInfinity: true })
  .map((number) => number + 0);
const some = (items) => fc.array(items, { minLength: 1, maxLength: 3 });

/** Text without the characters that a style has no way to carry. */
function textWithout(excluded = "") {
  const units = TRICKY.filter((unit) => !excluded.includes(unit));
  return fc
    .string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 6 })
    .filter((text) => !/^\.+$/.test(text));
}

/** Each kind of value, as a schema and as values of it. */
function kindsOf(excluded = "") {
  const text = textWithout(excluded);
  return {
    text: [string, text],
    boolean: [{ type: "boolean" }, fc.boolean()],
    number: [{ type: "number" }, numbers],
    long: [long, longs],
    date: [time, dates],
    either: [
      { anyOf: [{ enum: ["auto"] }, integer] },
      fc.oneof(fc.constant("auto"), fc.integer()),
    ],
    texts: [listOf(string), some(text)],
    numbers: [listOf({ type: "number" }), some(fc.integer())],
    object: [
      object({ s: string, n: long, b: { type: "boolean" } }),
      fc.record({ s: text, n: longs, b: fc.boolean() }, PLAIN),
    ],
    map: [
      { type: "object", additionalProperties: integer },
      fc.dictionary(fc.constantFrom("a", "b", "c"), fc.integer(), {
        minKeys: 1,
        ...PLAIN,
      }),
    ],
  };
}

const anyText = textWithout();
const trees = fc.letrec((tie) => ({
  tree: fc.record(
    {
      name: anyText,
      at: dates,
      id: longs,
      tags: some(anyText),
      children: fc.oneof(
        { maxDepth: 2 },
        fc.constant(undefined),
        some(tie("tree")),
      ),
    },
    PLAIN,
  ),
})).tree;
const TREE = {
  ...object({
    name: string,
    at: time,
    id: long,
    tags: listOf(string),
    children: listOf(ref("Tree")),
  }),
  required: ["name", "at", "id", "tags"],
};

const GROUPS = {
  path: "path",
  query: "query",
  header: "headers",
  cookie: "cookies",
  querystring: "query",
};
const UNENCODED = " ,;=名😀";

/** The place, the style, and the characters that it cannot carry when plain and when exploded. */
const STYLES = [
  ["path", "simple", "", ""],
  ["path", "label", "", "."],
  ["path", "matrix", "", ""],
  ["query", "form", "", ""],
  ["query", "spaceDelimited", " ", ""],
  ["query", "pipeDelimited", "|", ""],
  ["header", "simple", UNENCODED, UNENCODED],
  ["cookie", "form", "", ""],
  ["cookie", "cookie", UNENCODED, UNENCODED],
];

const parameterCases = [
  ...STYLES.flatMap(([place, style, ...excluded]) =>
    [false, true].flatMap((explode) =>
      Object.entries(kindsOf(excluded[Number(explode)])).map(
        ([kind, [schema, values]]) => ({
          label: `${place} ${style}${explode ? " exploded" : ""} ${kind}`,
          parameter: { in: place, style, explode, schema },
          values,
        }),
      ),
    ),
  ),
  {
    label: "deepObject",
    parameter: {
      in: "query",
      style: "deepObject",
      explode: true,
      schema: ref("Tree"),
    },
    values: trees,
  },
  {
    label: "query object with a list",
    parameter: {
      in: "query",
      schema: object({ page: integer, sort: listOf(string) }),
    },
    values: fc.record({ page: fc.integer(), sort: some(anyText) }, PLAIN),
  },
  ...Object.keys(GROUPS).map((place) => ({
    label: `${place} as JSON`,
    parameter: { in: place, content: reply(ref("Tree")).content },
    values: trees,
  })),
  {
    label: "querystring as a form",
    parameter: {
      in: "querystring",
      content: reply(ref("Tree"), "application/x-www-form-urlencoded").content,
    },
    values: trees,
  },
];

const files = fc.uint8Array().map((bytes) => new Blob([bytes]));
const file = { ...string, format: "binary" };
const fields = {
  n: long,
  tags: listOf(string),
  deep: ref("Tree"),
  json: listOf(time),
  piped: listOf(integer),
  spread: object({ x: integer }),
};
const fieldValues = {
  n: longs,
  tags: some(anyText),
  deep: trees,
  json: some(dates),
  piped: some(fc.integer()),
  spread: fc.record({ x: fc.integer() }, PLAIN),
};
const encoding = {
  deep: { style: "deepObject", explode: true },
  json: { contentType: "application/json" },
  piped: { style: "pipeDelimited", explode: false },
  spread: { style: "form", explode: true },
};

const bodyCases = [
  ["JSON", reply(ref("Tree")), trees],
  ["text", reply(string, "text/plain"), fc.string({ unit: "grapheme" })],
  ["bytes", reply(file, "application/octet-stream"), files],
  [
    "JSON Lines",
    reply(ref("Tree"), "application/jsonl"),
    fc.array(trees, { maxLength: 3 }),
  ],
  ["a JSON sequence", reply(ref("Tree"), "application/json-seq"), some(trees)],
  ["a form", reply(ref("Tree"), "application/x-www-form-urlencoded"), trees],
  [
    "a form with encodings",
    reply(object(fields), "application/x-www-form-urlencoded", { encoding }),
    fc.record(fieldValues, PLAIN),
  ],
  ["multipart", reply(ref("Tree"), "multipart/form-data"), trees],
  [
    "multipart with files and encodings",
    reply(
      object({ ...fields, file, files: listOf(file) }),
      "multipart/form-data",
      { encoding },
    ),
    fc.record({ ...fieldValues, file: files, files: some(files) }, PLAIN),
  ],
].map(([label, requestBody, values]) => ({ label, requestBody, values }));

const responseCases = [
  ...bodyCases.slice(0, 5).map(({ label, requestBody, values }) => ({
    label,
    response: requestBody,
    values,
  })),
  {
    label: "events",
    response: reply(ref("Tree"), "text/event-stream"),
    values: some(trees),
  },
];

const operations = [
  ...parameterCases.map(({ parameter }) => ({
    parameters: [{ name: "v", required: true, ...parameter }],
    responses: DONE,
  })),
  ...bodyCases.map(({ requestBody }) => ({
    requestBody: { required: true, ...requestBody },
    responses: DONE,
  })),
  ...responseCases.map(({ response }) => ({ responses: { 200: response } })),
];
const names = new Map(
  [...parameterCases, ...bodyCases, ...responseCases].map((one, index) => [
    one,
    `call${index}`,
  ]),
);
const paths = operations.map((operation, index) => [
  `/${index}${operation.parameters?.[0].in === "path" ? "/{v}" : ""}`,
  { post: { operationId: `call${index}`, ...operation } },
]);
const { api, root } = await serverFor(
  openapi({
    openapi: "3.2.0",
    paths: Object.fromEntries(paths),
    components: { schemas: { Tree: TREE } },
  }),
  { dates: true, int64: "bigint" },
);

let handle;
const fetch = api.createHandler({
  operations: Object.fromEntries(
    [...names.values()].map((name) => [name, (input) => handle(input)]),
  ),
});
const client = api.createClient({
  baseUrl: "http://127.0.0.1",
  fetch,
  retries: 0,
});

/** A value with its files and streams read, so that it can be compared. */
async function settled(value) {
  if (value instanceof Blob) return new Uint8Array(await value.arrayBuffer());
  if (typeof value !== "object" || value instanceof Date) return value;
  if (Array.isArray(value) || Symbol.asyncIterator in value) {
    const items = [];
    for await (const item of value) items.push(await settled(item));
    return items;
  }
  const entries = Object.entries(value).map(async ([key, member]) => [
    key,
    await settled(member),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** What the handler is given for a call. */
async function received(one, options) {
  let input;
  handle = (given) => ((input = given), { status: 204 });
  const { error } = await api[names.get(one)](client, options).result();
  expect(error?.text ?? error).toBeUndefined();
  return input;
}

function comesBackEqual(values, send, numRuns) {
  const property = fc.asyncProperty(values, async (value) => {
    expect(await settled(await send(value))).toEqual(await settled(value));
  });
  return fc.assert(property, { seed: 15, numRuns });
}

const labelled = (cases) => cases.map((one) => [one.label, one]);

test.each(labelled(parameterCases))(
  "a parameter arrives as it was sent: %s",
  (_, one) => {
    const group = GROUPS[one.parameter.in];
    return comesBackEqual(
      one.values,
      async (v) => (await received(one, { [group]: { v } }))[group].v,
      12,
    );
  },
);

test.each(labelled(bodyCases))("a body arrives as it was sent: %s", (_, one) =>
  comesBackEqual(
    one.values,
    async (body) => (await received(one, { body })).body,
    25,
  ),
);

test.each(labelled(responseCases))(
  "a response arrives as it was returned: %s",
  (_, one) =>
    comesBackEqual(
      one.values,
      (body) => {
        handle = () => ({ status: 200, body });
        return api[names.get(one)](client);
      },
      25,
    ),
);

test("the handlers of every style and body compile", () => {
  expect(typeErrors(root)).toEqual([]);
});
