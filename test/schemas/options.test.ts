import { beforeAll, describe, expect, test } from "vitest";
import { openapi, typeErrors } from "../support/project.js";
import { read } from "../support/read.js";
import { clientOf, object, receive, ref } from "./support.js";

const int64 = { type: "integer", format: "int64" };
const time = { type: "string", format: "date-time" };

test("an int64 that a number cannot hold is an invalid response that names the option", async () => {
  const { api } = await clientOf({ Row: object({ id: int64 }) }, {}, ["Row"]);
  expect((await receive(api, "getRow", '{"id":9007199254740991}')).ok).toBe(
    true,
  );
  const { error } = await receive(api, "getRow", '{"id":9007199254740993}');
  expect(error.kind).toBe("invalid-response");
  expect(error.issues).toEqual([
    {
      path: ["id"],
      keyword: "format",
      limit: "int64",
      message: expect.stringContaining('int64: "bigint"'),
    },
  ]);
});

describe("dates and bigints", () => {
  let client;
  beforeAll(async () => {
    client = await clientOf(
      {
        Id: int64,
        Mixed: object({
          ids: { type: "array", items: ref("Id") },
          ratio: { type: "number" },
          note: { type: "string" },
          seen: { type: "object", additionalProperties: time },
        }),
        Either: {
          oneOf: [
            object({ at: time, a: { type: "boolean" } }),
            object({ at: { type: "string" }, b: { type: "boolean" } }),
          ],
        },
        Base: object({ at: { type: "string" } }),
        Refined: { allOf: [ref("Base"), object({ at: time })] },
      },
      { dates: true, int64: "bigint" },
      ["Id", "Mixed", "Either", "Refined"],
    );
  });
  const dataOf = async (name, text) =>
    (await receive(client.api, `get${name}`, text)).data;
  const epoch = "1970-01-01T01:00:00+01:00";

  test("are revived where the schema says, and nowhere else", async () => {
    const text = `{"ids":[1,-9223372036854775807],"ratio":12345678901234567890,"note":"a\\"12345678901234567 ${epoch}","seen":{"a":"${epoch}"}}`;
    expect(await dataOf("Mixed", text)).toEqual({
      ids: [1n, -9223372036854775807n],
      ratio: Number("12345678901234567890"),
      note: `a"12345678901234567 ${epoch}`,
      seen: { a: new Date(0) },
    });
    expect(await dataOf("Id", "9007199254740993")).toBe(9007199254740993n);
  });

  test("follow the member of a union that matches", async () => {
    expect(await dataOf("Either", `{"at":"${epoch}","a":true}`)).toEqual({
      at: new Date(0),
      a: true,
    });
    expect(await dataOf("Either", `{"at":"${epoch}","b":true}`)).toEqual({
      at: epoch,
      b: true,
    });
  });

  test("win over a base's plain string", async () => {
    expect(await dataOf("Refined", `{"at":"${epoch}"}`)).toEqual({
      at: new Date(0),
    });
    expect(typeErrors(client.root)).toEqual([]);
  });

  test.each(["2031-02-30T00:00:00Z", "2031-02-03T00:00:00", "soon"])(
    "refuse %s",
    async (at) => {
      expect(
        (await receive(client.api, "getRefined", JSON.stringify({ at }))).error
          .issues[0].path,
      ).toEqual(["at"]);
    },
  );
});

test("open enums take new values, while constants and tags stay closed", async () => {
  const kind = (name) => object({ kind: { type: "string", enum: [name] } });
  const { api } = await clientOf(
    {
      Colour: { enum: ["red", "green"] },
      Version: { const: "v1" },
      Paint: { oneOf: [ref("Colour"), { enum: ["gold", "silver"] }] },
      Pet: { oneOf: [kind("cat"), kind("dog")] },
      NotColour: { not: ref("Colour") },
    },
    { enums: "open" },
  );
  expect([
    api.isColour("blue"),
    api.isPaint("blue"),
    api.isNotColour("blue"),
  ]).toEqual([true, true, true]);
  expect([
    api.isColour(1),
    api.isVersion("v2"),
    api.isPet({ kind: "eel" }),
  ]).toEqual([false, false, false]);
});

test("an enum that only requests use stays closed", async () => {
  const content = { "application/json": { schema: ref("Order") } };
  const post = {
    requestBody: { content },
    responses: { 204: { description: "" } },
  };
  const { api } = await read(
    openapi({
      paths: { "/orders": { post } },
      components: { schemas: { Order: { enum: ["fast", "slow"] } } },
    }),
    { enums: "open" },
  );
  expect(
    api.definitions.get("#/components/schemas/Order").schema.open,
  ).toBeUndefined();
});

describe("formats", () => {
  const samples = {
    byte: ["aGk=", "aGk"],
    date: ["2032-02-29", "2031-02-29"],
    "date-time": ["2031-06-30T15:59:60.5-08:00", "2031-06-30T15:58:60-08:00"],
    duration: ["P1DT2H", "P1H"],
    email: ["a.b@c.example", "a..b@c.example"],
    hostname: ["a-b.example", "a_b.example"],
    "idn-email": ["åse@bø.example", "åse"],
    "idn-hostname": ["bø.example", "bø..example"],
    ipv4: ["127.0.0.1", "127.0.0.01"],
    ipv6: ["::ffff:127.0.0.1", "1::2::3"],
    iri: ["https://bø.example/å", "/å"],
    "iri-reference": ["/å", "a b"],
    "json-pointer": ["/a~1b", "/a~2"],
    regex: ["^a+$", "(a"],
    "relative-json-pointer": ["1/a", "/a"],
    time: ["08:30:00Z", "08:30:00"],
    uri: ["https://[::1]:8/a?b#c", "https://a.example/%zz"],
    "uri-reference": ["../a", "a\\b"],
    "uri-template": ["/a/{b}{?c,d*}", "/a/{b"],
    uuid: ["123e4567-e89b-12d3-a456-426614174000", "123e4567"],
  };
  let api;
  beforeAll(async () => {
    const strings = Object.keys(samples).map((format) => [
      format,
      { type: "string", format },
    ]);
    ({ api } = await clientOf(
      {
        All: object(
          {
            ...Object.fromEntries(strings),
            small: { type: "integer", format: "int32" },
          },
          [],
        ),
      },
      { formats: true },
    ));
  });

  test.each([...Object.entries(samples), ["small", [2 ** 31 - 1, 2 ** 31]]])(
    "%s",
    (key, [valid, invalid]) => {
      expect([
        api.isAll({ [key]: valid }),
        api.isAll({ [key]: invalid }),
      ]).toEqual([true, false]);
    },
  );
});
