// Requests as real clients write them.
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { DONE, integer, listOf, serverFor, string } from "./support.js";

const binary = { type: "string", format: "binary" };
const objectOf = (properties) => ({ type: "object", properties });
const mapOf = (additionalProperties) => ({
  type: "object",
  additionalProperties,
});
const query = (name, schema, more = {}) => ({
  name,
  in: "query",
  schema,
  ...more,
});
const header = (name, schema, more = {}) => ({
  name,
  in: "header",
  schema,
  ...more,
});
const taking = (operationId, content, parameters = []) => ({
  post: { operationId, parameters, requestBody: { content }, responses: DONE },
});
const asking = (operationId, ...parameters) => ({
  get: { operationId, parameters, responses: DONE },
});
const fields = objectOf({
  paging: objectOf({ sort: string }),
  atLeast: mapOf(integer),
});

const { api } = await serverFor(
  openapi({
    paths: {
      "/upload": taking("upload", {
        "multipart/form-data": {
          schema: objectOf({
            note: string,
            größe: integer,
            art: binary,
            scans: listOf(binary),
            either: { anyOf: [string, binary] },
            nested: objectOf({ note: string, art: binary }),
          }),
        },
      }),
      "/send": taking("send", {
        "application/json": { schema: objectOf({ note: string }) },
        "application/x-www-form-urlencoded": { schema: fields },
        "image/png": {},
      }),
      "/store": taking("store", { "image/png": {} }, [
        header("Content-Encoding", string),
      ]),
      "/find": asking(
        "find",
        query("ripe", { type: "boolean" }),
        query("ids", listOf(integer), { explode: false }),
        query("years", listOf(integer)),
        query("tags", listOf(string), { explode: false }),
        query("words", listOf(string), { style: "pipeDelimited" }),
        query("code", { anyOf: [integer, { type: "boolean" }, string] }),
        query("skip", integer, { allowEmptyValue: true }),
        query("filter", mapOf(string), { style: "deepObject" }),
        header("If-Match", listOf(string)),
        header("Point", objectOf({ x: integer }), { explode: true }),
      ),
      "/sift": asking(
        "sift",
        query("least", mapOf(integer)),
        query("is", mapOf({ type: "boolean" })),
      ),
      "/rank": asking(
        "rank",
        ...Object.entries(fields.properties).map(([name, schema]) =>
          query(name, schema),
        ),
      ),
    },
  }),
);

let given;
const keep = (input) => ((given = input), { status: 204 });
const handler = api.createHandler({
  operations: {
    upload: keep,
    send: keep,
    store: keep,
    find: keep,
    rank: keep,
    sift: keep,
  },
});

/** What the operation was given, or the status of the refusal and the places that it names. */
async function ask(path, init?) {
  const response = await handler(new Request(`http://127.0.0.1${path}`, init));
  if (response.ok) return given.body ?? { ...given.query, ...given.headers };
  const { issues = [] } = await response.json();
  return [response.status, ...issues.map(({ path }) => path.join("."))];
}

const post = (path, type, body, headers = {}) =>
  ask(path, {
    method: "POST",
    body,
    headers: { "content-type": type, ...headers },
  });
const hexOf = async (blob) =>
  Buffer.from(await blob.arrayBuffer()).toString("hex");

describe("multipart", () => {
  const part = (disposition, content, ...headers) =>
    [
      "--B",
      `Content-Disposition: form-data; ${disposition}`,
      ...headers,
      "",
      content,
      "",
    ].join("\r\n");
  const send = (text, type = 'multipart/form-data; boundary="B"') =>
    post("/upload", type, Buffer.from(text, "latin1"));
  const upload = (...parts) => send(`${parts.join("")}--B--\r\n`);
  const LATIN_1 = "Content-Type: text/plain; charset=ISO-8859-1";

  test("a number input that was left empty is absent", async () => {
    expect(
      await upload(
        part('name="gr\xc3\xb6\xc3\x9fe"', ""),
        part('name="note"', ""),
      ),
    ).toEqual({ note: "" });
  });

  test("a file keeps its bytes, with no file name and under any type", async () => {
    const bytes = "\x89PNG\xff\xfe";
    const { art, scans, either, nested } = await upload(
      part('name="art"', bytes, "Content-Type: image/png"),
      part('name="scans"', bytes, LATIN_1),
      part('name="scans"', btoa(bytes), "Content-Transfer-Encoding: base64"),
      part('name="either"', bytes),
      part('name="nested[art]"', bytes),
    );
    for (const file of [art, ...scans, either, nested.art])
      expect(await hexOf(file)).toBe("89504e47fffe");
    expect([art.type, scans.length]).toEqual(["image/png", 2]);
  });

  test.each([
    [[part('name="note"', "caf\xe9", LATIN_1)], { note: "café" }],
    [
      [
        part(
          'name="note"',
          "caf=E9=\r\n!",
          LATIN_1,
          "content-transfer-encoding: quoted-printable",
        ),
      ],
      { note: "café!" },
    ],
    [[part('name="note"; filename="a.txt"', "caf\xc3\xa9")], { note: "café" }],
    [
      [part('name="nested[note]"; filename="a.txt"', "a")],
      { nested: { note: "a" } },
    ],
    [[part('name="note"', "caf\xe9")], [400, "body.note"]],
    [
      [part("name=note", "a\r\n--Bb\r\n--B--c\r\n")],
      { note: "a\r\n--Bb\r\n--B--c\r\n" },
    ],
    [[part("name=note", "")], { note: "" }],
    [[part("name=either", "a")], { either: "a" }],
    [[part('name="gr\xc3\xb6\xc3\x9fe"', "1")], { größe: 1 }],
    [[part('name="=?utf-8?B?Z3LDtsOfZQ==?="', "1")], { größe: 1 }],
    [
      [
        part(
          'name="art"; filename=""',
          "",
          "Content-Type: application/octet-stream",
        ),
      ],
      {},
    ],
    [[part('filename="a"', "")], [400, "body"]],
  ])("%j gives %j", async (parts, expected) => {
    expect(await upload(...parts)).toEqual(expected);
  });

  test("`_charset_` names the charset of the other parts", async () => {
    const body = await upload(
      part("name=note", "\xe4"),
      part("name=_charset_", "iso-8859-7"),
    );
    expect(body.note).toBe("δ");
  });

  test.each([
    ["filename=roof.jpg; filename*=utf-8''r%C3%B6%C3%B6f.jpg", "rööf.jpg"],
    ['filename="a;b %22c%22 \xc3\xa9.png"', 'a;b "c" é.png'],
    ['filename="C:\\pictures\\a.png"', "a.png"],
    ['filename="../../a.png"', "a.png"],
  ])("%s names a file %s, even an empty one", async (parameter, name) => {
    expect((await upload(part(`name=art; ${parameter}`, ""))).art.name).toBe(
      name,
    );
  });

  test("text around the parts is passed over, and a body that breaks off is refused", async () => {
    const note = part("name=note", "a");
    expect(await send(`before\r\n${note}--B--\r\nafter`)).toEqual({
      note: "a",
    });
    expect(await send(`${note}--B--`)).toEqual({ note: "a" });
    expect(await send(note)).toEqual([400, "body"]);
    expect(await send(`${note}--B--`, "multipart/form-data")).toEqual([
      400,
      "body",
    ]);
  });
});

describe("a compressed body", () => {
  const json = '{"note":"a"}';

  test.each([
    ["gzip", { note: "a" }, gzipSync(json)],
    ["X-GZIP", { note: "a" }, gzipSync(json)],
    ["deflate, gzip", { note: "a" }, gzipSync(deflateSync(json))],
    ["identity", { note: "a" }, json],
    ["gzip", [400], json],
    ["gzip", [400], gzipSync(json).subarray(0, -8)],
    ["gzip", [413], gzipSync(json.padEnd(2 ** 20 + 1))],
    ["compress", [415], json],
    ["gzip, gzip, gzip", [415], json],
  ])("in %s gives %j", async (coding, expected, body) => {
    expect(
      await post("/send", "application/json", body, {
        "content-encoding": coding,
      }),
    ).toEqual(expected);
  });

  test("of bytes is decoded, unless the operation declares the header", async () => {
    const zipped = gzipSync("a");
    const send = async (path) =>
      hexOf(
        await post(path, "image/png", zipped, { "content-encoding": "gzip" }),
      );
    expect(await send("/send")).toBe("61");
    expect(await send("/store")).toBe(zipped.toString("hex"));
  });
});

test.each(["latin1", "utf8"])(
  "JSON in %s that is labelled Latin-1 is read",
  async (encoding) => {
    const body = Buffer.from('{"note":"café"}', encoding);
    expect(
      await post("/send", "application/json; charset=ISO-8859-1", body),
    ).toEqual({ note: "café" });
  },
);

test.each([
  ["ripe=True", { ripe: true }],
  ["ripe=yes", [400, "query.ripe"]],
  ["ids=1%2C2,3", { ids: [1, 2, 3] }],
  ["years=1%2C2", { years: [1, 2] }],
  ["tags=a%2Cb,c", { tags: ["a,b", "c"] }],
  ["code=7", { code: 7 }],
  ["code=007", { code: "007" }],
  ["code=True", { code: "True" }],
  ["skip=&ripe=false", { ripe: false }],
  ["skip=0", { skip: 0 }],
  ["ripe=", [400, "query.ripe"]],
  ["filter[a]=1&filter=2", [400]],
])("the query %s gives %j", async (text, expected) => {
  expect(await ask(`/find?${text}`)).toEqual(expected);
});

test.each([
  ["If-Match", '"a,b" , W/"c"', { "If-Match": ['"a,b"', 'W/"c"'] }],
  ["If-Match", '5" disk, tape', { "If-Match": ['5" disk', "tape"] }],
  ["Point", "x=1", { Point: { x: 1 } }],
  ["Point", "x=1,x=2", [400, "headers.Point.x"]],
])("the header %s: %s gives %j", async (name, value, expected) => {
  expect(await ask("/find", { headers: { [name]: value } })).toEqual(expected);
});

test("a client refuses an item that would arrive as two", async () => {
  const client = api.createClient({
    baseUrl: "http://127.0.0.1",
    fetch: handler,
  });
  await expect(api.find(client, { query: { words: ["a|b"] } })).rejects.toThrow(
    'items without "|"',
  );
  await expect(
    api.find(client, { headers: { "If-Match": ["a,b"] } }),
  ).rejects.toThrow('items without ","');
  const options = {
    query: { words: ["a,b", "c"] },
    headers: { "If-Match": ['"a,b"', '"c"'] },
  };
  await api.find(client, options);
  expect(given).toMatchObject(options);
});

test("a free-form object leaves another object's keys to it", async () => {
  const text = "sort=year&tannin=3";
  const expected = { paging: { sort: "year" }, atLeast: { tannin: 3 } };
  expect(await ask(`/rank?${text}`)).toEqual(expected);
  expect(
    await post("/send", "application/x-www-form-urlencoded", text),
  ).toEqual(expected);
});

test("two free-form objects each take the pairs that fit", async () => {
  expect(await ask("/sift?age=3&dry=true")).toEqual({
    least: { age: 3 },
    is: { dry: true },
  });
  expect(await ask("/sift?age=3")).toEqual({ least: { age: 3 } });
  expect((await ask("/sift?age=old"))[0]).toBe(400);
});
