import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { clientFor } from "../support/client.js";
import { openapi, typeErrors, writeFiles } from "../support/project.js";
import { read } from "../support/read.js";
import { clientOf, issuesIn, object, receive, ref } from "./support.js";

const text = { type: "string" };
const whole = { type: "integer" };
const closed = (properties, required) => ({
  ...object(properties, required),
  additionalProperties: false,
});
const json = (schema) => ({ content: { "application/json": { schema } } });
const quotable = (format) => ({ format, pattern: "^-?\\d+(?:\\.\\d+)?$" });

const schemas = {
  Entity: closed({ id: whole }),
  Book: { allOf: [ref("Entity"), closed({ title: text })] },
  Atlas: { allOf: [ref("Book")], ...closed({ maps: whole }, []) },
  Leaflet: {
    allOf: [ref("Entity")],
    type: "object",
    additionalProperties: false,
  },
  Notebook: {
    allOf: [
      ref("Entity"),
      {
        type: "object",
        properties: { pages: whole },
        additionalProperties: true,
      },
    ],
  },
  Labels: { type: "object", additionalProperties: text },
  Index: { allOf: [ref("Labels"), closed({})] },
  Bundled: { allOf: [closed({ id: whole }), closed({ title: text })] },
  Print: { ...closed({ id: whole }), "x-abstract": true },
  Poster: { allOf: [ref("Print"), closed({ id: whole }, [])] },
  Author: object({ name: text, born: whole }, ["name"]),
  AuthorName: { allOf: [ref("Author"), closed({ name: text })] },

  Loan: {
    ...closed({ kind: text }),
    discriminator: {
      propertyName: "kind",
      mapping: { short: "#/components/schemas/ShortLoan" },
    },
  },
  ShortLoan: { allOf: [ref("Loan"), closed({ days: whole })] },
  Renewal: { allOf: [ref("ShortLoan"), closed({ count: whole })] },
  Ledger: object(
    {
      loans: { type: "array", items: ref("Loan") },
      last: { allOf: [ref("Loan")], nullable: true },
    },
    [],
  ),
  Fee: {
    ...object({
      kind: { type: "string", enum: ["LateFee", "LostFee", "Other"] },
    }),
    discriminator: { propertyName: "kind" },
  },
  Room: {
    allOf: [
      ref("Entity"),
      { ...closed({ kind: text }), discriminator: { propertyName: "kind" } },
    ],
  },
  Study: { allOf: [ref("Room"), closed({ desks: whole })] },
  Wing: object({ room: ref("Room") }),
  Charge: ref("Fee"),
  LateFee: { allOf: [ref("Fee"), object({ days: whole })] },

  BareNull: { oneOf: [{ nullable: true }, ref("Author")] },
  NullType: { type: "null", allOf: [ref("Author")] },
  NullObject: { anyOf: [ref("Author"), { type: "object", nullable: true }] },
  IdOrObject: { anyOf: [ref("Isbn"), { type: "object", nullable: true }] },
  Isbn: text,
  Binding: { ...text, enum: ["hard", "soft"] },
  NullEnum: { anyOf: [ref("Binding"), { type: "object", nullable: true }] },
  NullTwice: {
    oneOf: [
      { ...whole, nullable: true },
      { ...text, nullable: true },
    ],
  },

  Access: {
    ...whole,
    enum: [0, 1, 2, 4],
    "x-enumFlags": true,
    "x-enumNames": ["None", "Read", "Lend", "Buy"],
  },
  Marks: {
    ...whole,
    enum: [1, 4, 2 ** 40, null],
    nullable: true,
    "x-enumFlags": true,
  },
  AccessWords: { ...text, enum: ["Read", "Lend"], "x-enumFlags": true },
  Floor: {
    ...whole,
    nullable: true,
    enum: [-1, 0, null],
    "x-enum-varnames": ["__proto__", "Ground floor"],
  },
  ShelfNumber: whole,
  Shelves: {
    type: "object",
    propertyNames: ref("ShelfNumber"),
    additionalProperties: text,
  },
  Tallies: {
    type: "object",
    propertyNames: { oneOf: [whole, { ...text, enum: ["all"] }] },
  },
  Count: quotable("int32"),
  Price: quotable("double"),

  Medium: {
    type: "object",
    required: ["$type"],
    anyOf: [ref("Disc"), ref("Tape")],
  },
  Disc: object({ $type: { enum: ["disc"] }, tracks: whole }, ["tracks"]),
  Tape: object({ $type: { enum: ["tape"] }, minutes: whole }, ["minutes"]),

  Address: {
    type: "object",
    properties: { $ref: "#/x-lines", zip: whole },
    required: { $ref: "#/x-needed" },
  },
};

const spec = {
  ...openapi({
    paths: {
      "/loan": {
        put: {
          operationId: "putLoan",
          requestBody: json(ref("Loan")),
          responses: { 200: { description: "Fine", ...json(ref("Loan")) } },
        },
      },
      "/fee": {
        get: {
          operationId: "getFee",
          responses: { 200: { description: "Fine", ...json(ref("Charge")) } },
        },
      },
    },
    components: { schemas },
    "x-lines": { street: text, zip: text },
    "x-needed": ["street"],
  }),
  openapi: "3.0.3",
};

let client;
beforeAll(async () => {
  client = await clientFor(spec);
});

const author = { name: "Ada" };

test.each([
  [
    "Book",
    [{ id: 1, title: "" }],
    [{ title: "" }, { id: 1, title: 1 }, { id: 1, title: "", maps: 1 }],
  ],
  [
    "Atlas",
    [{ id: 1, title: "", maps: 1 }],
    [
      { id: 1, maps: 1 },
      { id: 1, title: "", other: 1 },
    ],
  ],
  ["Leaflet", [{ id: 1 }], [{}, { id: 1, title: "" }]],
  ["Notebook", [{ id: 1, pages: 1, other: 1 }], [{ id: 1, pages: "" }]],
  ["Entity", [{ id: 1 }], [{ id: 1, title: "" }]],
  ["Index", [{ a: "" }], [{ a: 1 }]],
  ["Bundled", [{ id: 1, title: "" }], [{ id: 1, title: "", other: 1 }]],
  ["Print", [{ id: 1, size: 1 }], [{ size: 1 }]],
  ["Poster", [{ id: 1 }], [{ id: 1, size: 1 }]],
  ["NullEnum", [null, "hard"], [{}]],
  ["Marks", [0, 5, 2 ** 40 + 1, null], [2, 2 ** 39, -1, 1.5, "1"]],
  ["Tallies", [{ 7: 1, all: 1 }], [{ some: 1 }]],
  ["AuthorName", [author], [{ ...author, born: 1815 }]],
  [
    "Renewal",
    [{ kind: "Renewal", days: 1, count: 1 }],
    [{ kind: "Renewal", days: 1, count: 1, other: 1 }],
  ],
  [
    "Ledger",
    [
      { loans: [{ kind: "short", days: 1 }], last: null },
      { last: { kind: "new", other: 1 } },
    ],
    [{ loans: [{ kind: "short" }] }, { last: { kind: "Renewal", days: 1 } }],
  ],
  [
    "Wing",
    [
      { room: { id: 1, kind: "Study", desks: 2 } },
      { room: { id: 1, kind: "Hall", seats: 2 } },
    ],
    [{ room: { id: 1, kind: "Study" } }, { room: { kind: "Study", desks: 2 } }],
  ],
  ["BareNull", [null, author], [{}, 1]],
  ["NullType", [null, author], [{}]],
  ["NullObject", [null, author], [{ name: 1 }]],
  ["IdOrObject", [null, "", { any: 1 }], [1]],
  ["NullTwice", [null, 1, ""], [true]],
  ["Access", [0, 5, 7], [8, -1, 1.5, "Read"]],
  ["AccessWords", ["Read, Lend"], [1]],
  ["Shelves", [{ 7: "", "-1": "" }], [{ top: "" }, { 1.5: "" }, { 7: 1 }]],
  ["Count", [1, "1"], [1.5, "one", {}]],
  ["Price", [1.5, "1.5"], [null]],
  ["Medium", [{ $type: "tape", minutes: 1 }], [{ minutes: 1 }]],
  [
    "Address",
    [{ street: "", zip: 1 }],
    [{ zip: 1 }, { street: 1 }, { street: "", zip: "" }],
  ],
])("%s is read as it is meant", (name, valid, invalid) => {
  const guard = client.api[`is${name}`];
  expect(valid.filter((value) => !guard(value))).toEqual([]);
  expect(invalid.filter((value) => guard(value))).toEqual([]);
});

test.each([
  ["putLoan", { kind: "short", days: 3 }, true],
  ["putLoan", { kind: "Renewal", days: 3, count: 1 }, true],
  ["putLoan", { kind: "unheard of", other: 1 }, true],
  ["putLoan", { kind: "short", days: "three" }, false],
  ["putLoan", { days: 3 }, false],
  ["getFee", { kind: "LateFee", days: 3 }, true],
  ["getFee", { kind: "LostFee" }, true],
  ["getFee", { kind: "LateFee" }, false],
])(
  "%s checks %j as the child that it names: %s",
  async (operation, body, ok) => {
    expect(
      (await receive(client.api, operation, JSON.stringify(body))).ok,
    ).toBe(ok);
  },
);

test("a child's issues are its own, however many it has", () => {
  const loans = [{ kind: "Renewal", days: "", count: "" }];
  expect(issuesIn(client.api.ledgerSchema, { loans })).toEqual([
    "loans.0.days: Expected an integer",
    "loans.0.count: Expected an integer",
  ]);
});

test("the values of an enum have their names", () => {
  expect(client.api.Access).toEqual({ None: 0, Read: 1, Lend: 2, Buy: 4 });
  expect(client.api.accessValues).toEqual([0, 1, 2, 4]);
  expect(Object.entries(client.api.Floor)).toEqual([
    ["__proto__", -1],
    ["Ground floor", 0],
  ]);
});

test("the types say what is meant", () => {
  writeFiles(client.root, {
    "usage.ts": `import { Access, putLoan, type ApiClient } from "./client/index.js";
      import type * as api from "./client/index.js";
      declare const client: ApiClient;
      declare const loan: api.Loan;
      export interface MyLoan extends api.Loan { note: string }
      export const child = putLoan(client, { body: { kind: "short", days: 3 } });
      export const parent: Promise<api.Loan> = putLoan(client, { body: loan });
      export const entity = (atlas: api.Atlas): api.Entity => atlas;
      export const name = (one: api.BareNull | api.NullType | api.NullObject): string | undefined => one?.name;
      export const access: Access = Access.Read | Access.Buy;
      export const count = (one: api.Count): number | string => one;
      export const size = (one: api.Medium): number => (one.$type === "disc" ? one.tracks : one.minutes);
      export const street = (address: api.Address): string => address.street;`,
  });
  expect(typeErrors(client.root)).toEqual([]);
});

test("a closed child's type extends its parent's", () => {
  const types = readFileSync(join(client.root, "client/types.ts"), "utf8");
  expect(types).toContain(
    "interface Atlas extends Book {\n  maps?: number;\n}",
  );
  expect(types).toContain("interface ShortLoan extends Loan {");
});

test("an overlay takes a bare nullable member back to any value", async () => {
  const update = { nullable: false };
  const target = "$..anyOf[?@.nullable == true && length(@) == 1]";
  const Note = { anyOf: [text, { nullable: true }] };
  const { api } = await read(
    { ...openapi({ components: { schemas: { Note } } }), openapi: "3.0.3" },
    { overlays: ["overlay.json"] },
    {
      "overlay.json": JSON.stringify({
        overlay: "1.0.0",
        info: { title: "Loose", version: "1" },
        actions: [{ target, update }],
      }),
    },
  );
  const { schema } = api.definitions.get("#/components/schemas/Note");
  expect(schema.kind).toBe("unknown");
});

test("each idiom has one warning, with the number of its places", () => {
  const messages = client.diagnostics.map(({ message }) => message);
  expect(new Set(client.diagnostics.map(({ code }) => code))).toEqual(
    new Set(["schema-idiom"]),
  );
  expect(messages).toHaveLength(8);
  expect(
    messages.filter((message) => message.includes("numeric `format`")),
  ).toEqual([expect.stringMatching(/first of 2 such places\.$/)]);
});

test("names that do not fit an enum's values are ignored, with a warning", async () => {
  const { api, diagnostics } = await clientOf({
    Size: { enum: [1, 2], "x-enumNames": ["Same", "Same"] },
  });
  expect(api.Size).toBeUndefined();
  expect(diagnostics.map(({ code }) => code)).toEqual(["invalid-keyword"]);
});

test("properties may be in another file, and may refer to themselves", async () => {
  const { api, codes } = await read(
    openapi({
      components: {
        schemas: {
          Far: { type: "object", properties: { $ref: "fields.yaml" } },
          Round: {
            type: "object",
            properties: { $ref: "#/components/schemas/Round/properties" },
          },
        },
      },
    }),
    {},
    { "fields.yaml": "name: { $ref: '#/alias' }\nalias: { type: string }" },
  );
  const names = (name) =>
    api.definitions
      .get(`#/components/schemas/${name}`)
      .schema.properties.map((one) => one.name);
  expect([names("Far"), names("Round"), codes]).toEqual([
    ["name", "alias"],
    [],
    ["schema-idiom"],
  ]);
});

describe("in a response, oneOf means at least one", () => {
  let api;
  beforeAll(async () => {
    const overlapping = {
      Host: {
        oneOf: [
          { ...text, format: "ipv4" },
          { ...text, format: "hostname" },
        ],
      },
      Person: object({ name: text }),
      Member: { allOf: [ref("Person"), object({ card: whole })] },
      Visitor: { oneOf: [ref("Person"), ref("Member")] },
      Notice: { oneOf: [{ type: "object" }, object({ due: text })] },
    };
    ({ api } = await clientOf(overlapping, {}, ["Host", "Visitor", "Notice"]));
  });

  test.each([
    ["Host", "127.0.0.1"],
    ["Visitor", { name: "Ada", card: 1 }],
    ["Notice", { due: "today" }],
  ])("%s is delivered, while its guard stays exact", async (name, value) => {
    expect((await receive(api, `get${name}`, JSON.stringify(value))).ok).toBe(
      true,
    );
    expect((await receive(api, `get${name}`, "[]")).ok).toBe(false);
    expect(api[`is${name}`](value)).toBe(false);
  });
});

test("null among the types holds beside a reference that refuses it", async () => {
  const type = ["null", "object"];
  const nullable = {
    All: { type, allOf: [ref("Author")] },
    Unquoted: { type: [null, "object"], allOf: [ref("Author")] },
    Beside: { type, ...ref("Author") },
    Either: { type, oneOf: [ref("Author"), ref("Entity")] },
  };
  const { api, diagnostics } = await clientOf({
    Author: schemas.Author,
    Entity: schemas.Entity,
    ...nullable,
    Plain: { type, anyOf: [ref("Author"), { type: "null" }] },
    Listed: { type, allOf: [ref("Author")], enum: [author] },
  });
  for (const name of [...Object.keys(nullable), "Plain"]) {
    const verdicts = [null, author, {}].map((one) => api[`is${name}`](one));
    expect([name, ...verdicts]).toEqual([name, true, true, false]);
  }
  expect(api.isListed(null)).toBe(false);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringMatching(/lists `null`.*first of 4 such places\.$/),
  ]);
});

describe("a closed object beside a union", () => {
  const oneOf = [ref("Cash"), ref("Card")];
  const parts = {
    Entity: schemas.Entity,
    Cash: object({ coins: whole }),
    Card: object({ number: text }),
    Method: { oneOf },
  };

  test("allows the properties of the members, and no others", async () => {
    const payments = {
      Named: { ...closed({ id: whole }), oneOf },
      Inline: { ...closed({ id: whole }), anyOf: [parts.Cash, parts.Card] },
      ClosedBase: { allOf: [ref("Entity")], oneOf },
      UnionBase: { allOf: [ref("Method")], ...closed({ id: whole }) },
    };
    const { api, diagnostics, root } = await clientOf({
      ...parts,
      ...payments,
    });
    const values = [
      { id: 1, coins: 2 },
      { id: 1, number: "" },
      { id: 1, coins: "" },
      { id: 1, coins: 2, other: 1 },
      { coins: 2 },
    ];
    for (const name of Object.keys(payments)) {
      expect([name, values.filter(api[`is${name}`])]).toEqual([
        name,
        values.slice(0, 2),
      ]);
    }
    expect(api.isEntity(values[0])).toBe(false);
    expect(diagnostics.map(({ message }) => message)).toEqual([
      expect.stringMatching(/they are allowed.*first of 4 such places\.$/),
    ]);
    writeFiles(root, {
      "usage.ts": `import type * as api from "./client/index.js";
        export const paid: [api.Named, api.ClosedBase] = [{ id: 1, coins: 2 }, { id: 1, number: "" }];`,
    });
    expect(typeErrors(root)).toEqual([]);
  });

  test("is exact where a member in place can pass, and warns of what it forbids", async () => {
    const { api, diagnostics } = await clientOf({
      Some: {
        ...closed({ id: whole }),
        anyOf: [parts.Cash, object({ id: whole })],
      },
      Choice: {
        ...closed({ a: whole, b: whole }, []),
        oneOf: [{ required: ["a"] }, { required: ["b"] }],
      },
    });
    expect([{ id: 1 }, { id: 1, coins: 2 }].map(api.isSome)).toEqual([
      true,
      false,
    ]);
    expect(diagnostics.map(({ message }) => message)).toEqual([
      expect.stringMatching(/forbids properties .* declares\.$/),
    ]);
  });
});
