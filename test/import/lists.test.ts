import { describe, expect, test } from "vitest";
import { imported, listPage, page, ref } from "./support.js";

const OK = "## Response\n\n### 200\n\n";
const STRING = { type: "string" };
const BINARY = { type: "string", format: "binary" };

async function post(sections) {
  const result = await imported(listPage("POST /a", sections));
  return { ...result, operation: result.spec.paths["/a"].post };
}

describe("a page with named types", () => {
  test("gives servers, authentication and parameters", async () => {
    const { spec, warnings, hosts } = await imported(page("create-parcel"));
    expect(warnings).toEqual([]);
    expect(hosts).toEqual(["api.parcels.test", "sandbox.parcels.test"]);
    expect(spec.servers).toEqual([
      { url: "https://api.parcels.test/v1", description: "Production" },
      { url: "https://sandbox.parcels.test/v1", description: "Sandbox" },
    ]);
    expect(spec.security).toEqual([{ apiKey: [] }]);
    expect(spec.components.securitySchemes.apiKey).toMatchObject({
      in: "header",
      name: "X-Parcel-Key",
    });
    expect(spec.paths["/depots/{depot_id}/parcels"].post).toMatchObject({
      operationId: "createParcel",
      tags: ["parcels"],
      summary: "小包を作成",
      description: "小包を登録します。\n\n## 制限\n\n1 日 100 件まで。",
      parameters: [
        { name: "depot_id", in: "path", required: true },
        { name: "dry_run", in: "query", schema: { default: false } },
        {
          name: "code",
          deprecated: true,
          description: "古いコード (旧式)",
          schema: { default: "10" },
        },
        { name: "X-Trace", in: "header", schema: { type: ["string", "null"] } },
      ],
      requestBody: {
        content: {
          "application/json": {
            schema: ref("NewParcel"),
            example: { grams: 250 },
          },
        },
      },
      responses: {
        201: { content: { "application/json": { example: { id: 7 } } } },
        404: {
          content: { "application/json": { schema: ref("ErrorResponse") } },
        },
        409: {
          content: { "application/json": { schema: ref("ErrorResponse") } },
        },
      },
    });
  });

  test("gives enums, defaults, maps and unions", async () => {
    const { schemas } = await imported(page("create-parcel"));
    expect(schemas.NewParcel).toEqual({
      type: "object",
      required: ["grams", "to"],
      properties: {
        grams: { type: "integer", format: "int64" },
        note: {
          type: "string",
          default: "fragile (glass), top",
          description: "`*` と \\<b\\> を含められます",
        },
        speed: {
          type: ["string", "null"],
          enum: ["slow", "fast", "no", null],
          default: "slow",
        },
        to: ref("Address"),
        labels: {
          type: "object",
          additionalProperties: { type: "array", items: STRING },
          default: {},
        },
        payment: { anyOf: [ref("Payment"), { type: "null" }] },
      },
    });
    expect(schemas.ParcelId).toEqual({ anyOf: [STRING, { type: "integer" }] });
    expect(schemas.Payment.oneOf).toMatchObject([
      {
        title: "Card",
        required: ["method", "last4"],
        properties: { method: { const: "card" } },
      },
      { required: ["method"], properties: { method: { const: "cash" } } },
    ]);
  });

  test.each([
    [
      "Windows line ends and a byte-order mark",
      (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
    ],
    ["stars and wide indents", (text) => text.replace(/^( *)- /gm, "$1$1* ")],
    [
      "no-break spaces",
      (text) =>
        text.replace(/^ *[#-]+ /gm, (start) => start.replaceAll(" ", "\u00a0")),
    ],
    ["trailing spaces", (text) => text.replaceAll("\n", "  \n")],
  ])("is the same with %s", async (_, change) => {
    const text = page("list-scans");
    expect(await imported(change(text))).toEqual(await imported(text));
  });
});

test("nested bullets under translated headings", async () => {
  const { schemas, spec, warnings } = await imported(page("list-scans"));
  expect(warnings).toEqual([]);
  expect(spec.security).toEqual([{ apiKey: [] }]);
  const { scans, next } = schemas.ListerLesPassagesResponse.properties;
  expect(next).toEqual({ anyOf: [{ type: "array", items: STRING }, STRING] });
  expect(scans.items.properties).toMatchObject({
    place: ref("Address"),
    kinds: { type: "array", items: { enum: ["in", "out"] } },
    by: {
      anyOf: [
        { title: "Courier", required: ["name"] },
        { title: "Machine", properties: { type: { const: "belt or arm" } } },
      ],
    },
    detail: {
      anyOf: [
        {
          oneOf: [
            {
              properties: {
                photos: { additionalProperties: { required: ["url"] } },
              },
            },
            { required: ["type", "hours"] },
          ],
        },
        { type: "null" },
      ],
    },
  });
});

describe("bodies", () => {
  test("a multipart form", async () => {
    const { schemas, operation } = await post(
      `## Request\n\n### Body (multipart/form-data)\n\nThis endpoint expects a multipart form with multiple files.\n\n- \`one\` (file, required)\n- \`more\` (files, optional)\n\n${OK}Done`,
    );
    expect(operation.requestBody).toEqual({
      required: true,
      content: { "multipart/form-data": { schema: ref("DoItRequest") } },
    });
    expect(schemas.DoItRequest.properties).toEqual({
      one: BINARY,
      more: { type: "array", items: BINARY },
    });
  });

  test("bytes in both directions", async () => {
    const { operation, warnings } = await post(
      `## Request\n\n### Body (audio/wav)\n\nThis endpoint expects binary data of type audio/wav.\n\n${OK}- File download.`,
    );
    expect(warnings).toEqual([]);
    expect(operation.requestBody.content).toEqual({
      "audio/wav": { schema: BINARY },
    });
    expect(operation.responses[200].content).toEqual({
      "application/octet-stream": { schema: BINARY },
    });
  });

  test("a list of variants", async () => {
    const { operation, warnings } = await post(
      `${OK}- \`list of object or object\`\n  - A\n    - \`a\` (string, required)\n  - B\n    - \`b\` (string, required)`,
    );
    expect(warnings).toEqual([]);
    expect(
      operation.responses[200].content["application/json"].schema,
    ).toMatchObject({
      type: "array",
      items: { anyOf: [{ required: ["a"] }, { required: ["b"] }] },
    });
  });

  test.each([
    ["Server-Sent Events", ["text/event-stream"], []],
    [
      "Updates",
      ["text/event-stream", "application/x-ndjson"],
      ["11 ambiguous-page"],
    ],
  ])("a stream described as %s", async (description, mediaTypes, expected) => {
    const { operation, schemas, warnings } = await post(
      `${OK}${description}\n\n- Streaming response of \`Update\`.\n- \`type\`: \`tick\`\n  - \`n\` (integer, required)\n- \`type\`: \`end\``,
    );
    expect(Object.keys(operation.responses[200].content)).toEqual(mediaTypes);
    expect(schemas.DoItEvent.oneOf).toHaveLength(2);
    expect(warnings).toEqual(expected);
  });

  test("a webhook's payload", async () => {
    const { spec, warnings } = await imported(
      "# Parcel lost\n\nPOST \n\n## Request\n\n### Payload\n\n- `id` (string, required)\n",
    );
    expect(warnings).toEqual([]);
    expect(spec.webhooks.parcelLost.post.requestBody.content).toEqual({
      "application/json": { schema: ref("ParcelLostRequest") },
    });
  });
});

test.each([
  [["`Authorization` header (basic auth, required)"], [{ basicAuth: [] }], 0],
  [
    ["`Authorization` header (required) (prefixed with ` Bearer  `)"],
    [{ bearerAuth: [] }],
    0,
  ],
  [
    ["OAuth2 — send the token as `Authorization: Bearer <token>`"],
    [{ bearerAuth: [] }],
    0,
  ],
  [
    [
      "`Authorization` header (required) (prefixed with `Token `)",
      "`Authorization` header (bearer token, required)",
    ],
    [{ apiKey: [] }, { bearerAuth: [] }],
    1,
  ],
  [
    ["`X-Id` header (required)", "`X-Key` header (required)"],
    [{ xId: [], xKey: [] }, { xId: [] }, { xKey: [] }],
    1,
  ],
  [["A signature"], undefined, 1],
])("authentication by %j", async (bullets, security, count) => {
  const { spec, warnings } = await post(
    `## Authentication\n\n- ${bullets.join("\n- ")}\n\n${OK}Done`,
  );
  expect(spec.security).toEqual(security);
  expect(warnings).toHaveLength(count);
});

describe("what a page leaves open", () => {
  test.each([
    ["(Missing, required)", {}, "9 incomplete-page"],
    ["(enum, required)", STRING, "9 incomplete-page"],
    [
      "(enum, required)\n  - Allowed values: `a`, `b` and 9 more",
      STRING,
      "10 unread-text",
    ],
    [
      "(integer, optional, default: many)",
      { type: "integer" },
      "9 unread-text",
    ],
    ["(string, required, secret)", STRING, "9 unread-text"],
    ["(string, required)\n  - At most 5 letters", STRING, "10 unread-text"],
    ["(string, required)\n- a stray line", STRING, "10 unread-text"],
    [
      "(list of string or boolean, required)",
      {
        anyOf: [
          { type: "array", items: { anyOf: [STRING, { type: "boolean" }] } },
          { type: "boolean" },
        ],
      },
      "9 ambiguous-page",
    ],
  ])("%j", async (text, schema, warning) => {
    const { schemas, warnings } = await post(`${OK}- \`a\` ${text}`);
    expect(schemas.DoItResponse.properties).toEqual({ a: schema });
    expect(warnings).toEqual([warning]);
  });

  test("a URL that is under none of the servers keeps its path", async () => {
    const { spec, warnings, hosts } = await post(
      `## Servers\n\n- \`https://other.test\` (default)\n\n${OK}Done`,
    );
    expect(spec.servers).toEqual([{ url: "https://other.test" }]);
    expect(hosts).toEqual(["api.test", "other.test"]);
    expect(warnings).toEqual(["3 ambiguous-page"]);
  });

  test("an unknown section, and no success", async () => {
    const { operation, warnings } = await post("## Prices\n\nFree.");
    expect(Object.keys(operation.responses)).toEqual(["2XX"]);
    expect(warnings).toEqual(["3 incomplete-page", "5 unread-text"]);
  });

  test("an example that breaks its schema is left out", async () => {
    const example = (title, json) =>
      `### ${title}\n\n**Response**\n\n\`\`\`json\n${json}\n\`\`\`\n\n`;
    const { operation, warnings } = await post(
      `${OK}- \`a\` (string, required)\n\n## Examples\n\n${example("Bad", '{"a":1}')}${example("Good", '{"a":"b"}')}`,
    );
    expect(
      operation.responses[200].content["application/json"].examples,
    ).toEqual({ good: { summary: "Good", value: { a: "b" } } });
    expect(warnings).toEqual(["17 invalid-example"]);
  });
});

test("a field may have the name of a keyword or of a prototype", async () => {
  const names = ["__proto__", "$ref", "description", "security"];
  const { schemas, warnings } = await post(
    OK + names.map((name) => `- \`${name}\` (string, required)`).join("\n"),
  );
  expect(Object.keys(schemas.DoItResponse.properties)).toEqual(names);
  expect(warnings).toEqual([]);
});

test("a description may go on for lines and paragraphs", async () => {
  const { schemas } = await post(
    `${OK}- \`a\` (string, required) — One\n  two.\n\n  Three.`,
  );
  expect(schemas.DoItResponse.properties.a.description).toBe(
    "One two.\n\nThree.",
  );
});

test("a request and its examples under translated headings", async () => {
  const fence = (json) => `\`\`\`json\n${json}\n\`\`\``;
  const sections = [
    "## 요청",
    "### 경로\n- `id` (string, required)",
    "### 쿼리\n- `dry` (boolean, optional)",
    "### 헤더\n- `X-Trace` (string, optional)",
    "### 본문\n- `name` (string, required)",
    "## 응답\n### 200\n- `count` (integer, required)",
    `## 예시\n**요청**\n${fence('{"name":"a"}')}\n**응답**\n${fence('{"count":1}')}`,
  ];
  const { spec, warnings } = await imported(
    listPage(
      "PUT /a/{id}\nContent-Type: application/json",
      sections.join("\n"),
    ),
  );
  expect(warnings).toEqual(["9 ambiguous-page", "11 ambiguous-page"]);
  const { parameters, requestBody, responses } = spec.paths["/a/{id}"].put;
  expect(parameters.map((one) => one.in)).toEqual(["path", "query", "header"]);
  expect(requestBody.content["application/json"].example).toEqual({
    name: "a",
  });
  expect(responses[200].content["application/json"].example).toEqual({
    count: 1,
  });
});

test("a variant may be a label and a type", async () => {
  const types =
    "### Size\n- Box: Box\n- In words: list of string\n### Box\n- `cm` (double, required)";
  const { schemas, warnings } = await imported(
    listPage("GET /a", `## Response\n### 200\n- \`Size\`\n## Types\n${types}`),
  );
  expect(warnings).toEqual([]);
  expect(schemas.Size).toEqual({
    anyOf: [ref("Box"), { type: "array", items: STRING }],
  });
});

test("the fields of a body that is a list are those of its items", async () => {
  const body =
    "### Body (application/json)\nThis endpoint expects a list of objects.\n- `op` (string, required)";
  const { spec } = await imported(listPage("PATCH /a", `## Request\n${body}`));
  const { content } = spec.paths["/a"].patch.requestBody;
  expect(content["application/json"].schema).toMatchObject({
    type: "array",
    items: { required: ["op"] },
  });
});

test("a variable in the server gets its braces, and no made-up default", async () => {
  const { spec, warnings } = await imported(
    "# A\n\nGET https://%7Bspace%7D.api.test/a\n\n## Response\n### 204",
  );
  expect(spec.servers).toEqual([{ url: "https://{space}.api.test" }]);
  expect(warnings).toEqual(["3 invalid-server"]);
});
