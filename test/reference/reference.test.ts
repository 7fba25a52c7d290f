import { join } from "node:path";
import fc from "fast-check";
import { format } from "prettier";
import { parsers } from "prettier/plugins/markdown";
import { beforeAll, describe, expect, test } from "vitest";
import { FORMATS } from "../../generator/model/checks/helpers.js";
import { codeSpan, prose } from "../../generator/kit/text/markdown.js";
import {
  integer,
  json,
  object,
  reads,
  ref,
  string,
  writes,
} from "../diff/support.js";
import { clientFor } from "../support/client.js";
import { openapi } from "../support/project.js";
import { exampleErrors, examplesIn, failuresOf, pagesOf } from "./examples.js";

const HOSTILE =
  "a | b `c ``` <script>*d*</script> [e](f)\n# g\n```\n- h &amp; _i_ \\";
const time = { ...string, format: "date-time" };
const long = { ...integer, format: "int64" };
const sending = (operationId, type, schema) => ({
  post: {
    operationId,
    requestBody: { required: true, content: { [type]: { schema } } },
    responses: { 204: {} },
  },
});

const SPEC = openapi({
  info: { title: HOSTILE, version: "1", description: HOSTILE },
  servers: [
    {
      name: "live",
      url: "https://{region}.pets.test",
      variables: { region: { default: "eu", enum: ["eu", "us"] } },
    },
  ],
  security: [{ key: [] }],
  paths: {
    "/pets/{id}": {
      put: {
        operationId: "putPet",
        summary: "Replace a pet",
        description:
          "**All** of its `fields`\nare [replaced](/docs).\n\nMore detail.",
        parameters: [
          {
            name: "id",
            in: "path",
            required: true,
            schema: long,
            example: 7,
            description: "The pet.",
          },
          {
            name: "X-Dry",
            in: "header",
            schema: { type: "boolean", default: false },
          },
        ],
        requestBody: { required: true, ...json(ref("Pet")) },
        responses: {
          200: { description: "The pet.", ...json(ref("Pet")) },
          404: { description: "No such pet." },
          default: json(string),
        },
      },
    },
    "/hostile": {
      get: {
        operationId: "client",
        summary: HOSTILE,
        parameters: [HOSTILE, "__proto__"].map((name) => ({
          name,
          in: "query",
          required: true,
          description: HOSTILE,
          schema: { enum: [HOSTILE] },
        })),
        security: [{ login: [] }],
        responses: {
          200: {
            description: HOSTILE,
            content: { "text/event-stream": { schema: string } },
          },
        },
      },
    },
    "/form": sending(
      "upload",
      "multipart/form-data",
      object({ file: { ...string, format: "binary" }, at: time }),
    ),
    "/bytes": sending("putBytes", "image/png", {}),
    "/lines": sending("putLines", "application/jsonl", object({ at: time })),
    "/tree": writes("plant", ref("Tree")),
    "/endless": writes("spin", ref("Endless")),
    "/strict/{code}/{where}": {
      post: {
        operationId: "strict",
        parameters: [
          ["path", "code", { ...string, pattern: "^[A-Z]{3}-\\d{2}$" }],
          ["path", "where", object({ "x?": integer })],
          ["query", "q", { ...string, minLength: 3, examples: ["x"] }],
          ["header", "X-Name", { ...string, examples: ["名前"] }],
          ["cookie", "c", { ...string, examples: ["a;b"] }],
        ].map(([place, name, schema]) => ({
          in: place,
          name,
          schema,
          required: true,
        })),
        requestBody: {
          required: true,
          ...json(
            object({
              ...Object.fromEntries(
                [...FORMATS.keys()].map((format) => [
                  format,
                  { ...string, format },
                ]),
              ),
              step: { ...integer, minimum: 8, multipleOf: 7 },
              set: {
                type: "array",
                items: string,
                minItems: 3,
                uniqueItems: true,
              },
              map: {
                type: "object",
                additionalProperties: integer,
                minProperties: 2,
              },
              some: {
                ...object({ "a?": string, "b?": string }),
                minProperties: 1,
              },
              one: { oneOf: [integer, { type: "number" }] },
              other: { ...string, not: { const: "other" } },
            }),
          ),
        },
        responses: { 204: {} },
      },
    },
    "/mixed": writes(
      "mix",
      object({
        pair: {
          type: "array",
          prefixItems: [string, long],
          minItems: 2,
          items: false,
        },
        point: {
          type: "array",
          items: { type: "number", exclusiveMinimum: 5 },
          minItems: 3,
          maxItems: 3,
        },
        both: {
          allOf: [
            ref("Pet"),
            { required: ["tag"] },
            { oneOf: [object({ a: string }), object({ b: string })] },
          ],
        },
        either: {
          type: "object",
          if: object({ a: { const: 1 } }),
          then: object({ b: time }),
          else: object({ c: long }),
        },
        untyped: { required: ["a"], properties: { a: time } },
        maybe: { type: ["null", "boolean"] },
        anything: {},
      }),
    ),
  },
  components: {
    securitySchemes: {
      key: { type: "apiKey", in: "header", name: "X-Key" },
      login: { type: "http", scheme: "basic" },
    },
    schemas: {
      Pet: object({
        id: { ...long, readOnly: true },
        name: { ...string, examples: ["Rex"] },
        born: time,
        "tag?": string,
      }),
      Tree: object({
        children: { type: "array", items: ref("Tree") },
        next: { anyOf: [ref("Tree"), integer] },
      }),
      Endless: object({ next: ref("Endless") }),
    },
  },
});

async function folderFor(spec, options = {}) {
  return join((await clientFor(spec, options)).root, "client");
}

function nodesOf(markdown) {
  const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)];
  return Promise.resolve(parsers.markdown.parse(markdown, {})).then(flat);
}

describe("a small API", () => {
  let folder, pages;
  beforeAll(async () => {
    folder = await folderFor(SPEC, { dates: true, int64: "bigint" });
    pages = pagesOf(folder);
  });

  test("has one page, with servers, authentication and each operation", () => {
    expect(Object.keys(pages)).toEqual(["REFERENCE.md"]);
    const page = pages["REFERENCE.md"];
    expect(page).toContain(
      "- `live`: `https://{region}.pets.test`.\n  - `region`: `eu` or `us`, default `eu`.",
    );
    expect(page).toContain("- `key`: a key, sent in the header as `X-Key`.");
    expect(/### `putPet`[^#]*/.exec(page)[0].trim()).toMatchInlineSnapshot(`
      "### \`putPet\`

      Replace a pet

      All of its \`fields\` are replaced.

      \`PUT /pets/{id}\`. Needs \`key\`.

      <!-- prettier-ignore -->
      \`\`\`ts
      import { createClient, putPet } from "./index.js";

      const client = createClient({ auth: { key: "SECRET" } });
      const data = await putPet(client, {
        path: { id: 7n },
        body: { born: new Date("2030-01-31T12:00:00Z"), name: "Rex" },
      });
      \`\`\`

      Options:

      - \`path.id\`: \`bigint\`, required. The pet.
      - \`headers["X-Dry"]\`: \`boolean\`, default \`false\`.
      - \`body\`: \`PetInput\`, required.

      Result:

      - 200: \`Pet\`. The pet.

      Errors (\`PutPetError\`):

      - 404: no body. No such pet.
      - Any other: \`string\`."
    `);
  });

  test("has examples that compile, whatever the options", async () => {
    expect(examplesIn(pages["REFERENCE.md"])).toHaveLength(9);
    expect(exampleErrors(folder)).toEqual([]);
    expect(exampleErrors(await folderFor(SPEC, { enums: "open" }))).toEqual([]);
  });

  test.each([{}, { dates: true, int64: "bigint" }])(
    "has examples that its client accepts, with %o",
    async (options) => {
      const strict = { validateRequests: true, formats: true, ...options };
      const { sent, failures } = await failuresOf(
        await folderFor(SPEC, strict),
      );
      expect(failures).toEqual([]);
      // No value satisfies `Endless`, so its example declares the options.
      expect(sent).toBe(8);
    },
  );

  test("keeps text from the spec as text, in a form that Prettier leaves alone", async () => {
    const page = pages["REFERENCE.md"];
    const nodes = await nodesOf(page);
    const html = nodes
      .filter(({ type }) => type === "html")
      .map(({ value }) => value);
    expect(
      html.filter((value) => !/^<!-- (@generated|prettier-ignore)/.test(value)),
    ).toEqual([]);
    expect(
      nodes.filter(({ type }) => /link|table|emphasis/.test(type)),
    ).toEqual([]);
    expect(nodes.filter(({ type }) => type === "heading")).toHaveLength(4 + 9);
    expect(await format(page, { parser: "markdown" })).toBe(page);
  });
});

test("a large API has a page for each tag, and a change touches one", async () => {
  const spec = (summary) =>
    openapi({
      paths: Object.fromEntries(
        Array.from({ length: 21 }, (_, index) => {
          const { get } = reads(`get${index}`, string);
          return [
            `/${index}`,
            {
              get: {
                ...get,
                tags: [index % 2 ? "../Odd" : "Even"],
                summary: index ? "" : summary,
              },
            },
          ];
        }),
      ),
    });
  const folder = await folderFor(spec("Old"));
  const [before, after] = [
    pagesOf(folder),
    pagesOf(await folderFor(spec("New"))),
  ];
  expect(Object.keys(before)).toEqual([
    "REFERENCE.md",
    "reference/even.md",
    "reference/odd.md",
  ]);
  expect(before["REFERENCE.md"]).toContain("(reference/odd.md)");
  expect(
    Object.keys(before).filter((name) => before[name] !== after[name]),
  ).toEqual(["reference/even.md"]);
  expect(exampleErrors(folder)).toEqual([]);
});

test.each([
  { semi: false, printWidth: 40 },
  { proseWrap: "always" },
  { tabWidth: 4 },
])("passes a Prettier check with %o", async (config) => {
  const { root } = await clientFor(
    SPEC,
    { formatter: "prettier" },
    { ".prettierrc": config },
  );
  const page = pagesOf(join(root, "client"))["REFERENCE.md"];
  expect(await format(page, { ...config, parser: "markdown" })).toBe(page);
});

test("any text stays one paragraph of text and code, which Prettier leaves alone", async () => {
  const pieces = [
    ..."`*_<>[]()|~#-+=!&\\$:{}. \n\ta1é",
    "```",
    "&amp;",
    "1. ",
    "\n\n",
    "---",
  ];
  const text = fc.string({
    unit: fc.constantFrom(...pieces),
    minLength: 1,
    maxLength: 8,
  });
  await fc.assert(
    fc.asyncProperty(text, async (written) => {
      fc.pre(written.trim() !== "");
      const page = `${prose(written)}\n\n${codeSpan(written)}\n`;
      const kinds = (await nodesOf(page)).map(({ type }) => type);
      expect(kinds.filter((type) => !/^(text|inlineCode)$/.test(type))).toEqual(
        ["root", "paragraph", "paragraph"],
      );
      expect(await format(page, { parser: "markdown" })).toBe(page);
    }),
    { seed: 1, numRuns: 500 },
  );
});
