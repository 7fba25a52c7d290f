import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import {
  collect,
  connect,
  failure,
  PET,
  recording,
  REX,
  send,
  shop,
} from "./support.js";

const { api } = await shop();
const type = (value) => ({ "content-type": value });
const JSON_TYPE = type("application/json");
const HTML = type("text/html");

async function resultOf(operation, answer, options, clientOptions) {
  const { client } = await connect(
    api,
    (response) => send(response, ...answer),
    clientOptions,
  );
  return api[operation](client, { ...PET, ...options }).result();
}

describe("a success", () => {
  it.each([
    ["getPet", [200, REX], REX],
    ["getPet", [203, REX], REX],
    [
      "getPet",
      [200, '\ufeff{"name":"é"}', type("Application/Vnd.Pet+JSON; v=1")],
      { name: "é" },
    ],
    ["getPet", [200, '{"name":"Rex"}'], REX],
    ["searchPets", [200, REX], REX],
    ["hasPet", [200, REX], undefined],
    ["purgePets", [200, "ignored"], undefined],
    ["getReport", [200, REX], REX],
    [
      "getReport",
      [200, Buffer.from([0xe9]), type('text/csv; charset="ISO-8859-1"')],
      "é",
    ],
    ["getReport", [200, "é", type("text/csv; charset=nonsense")], "é"],
  ])("%s reads %j", async (operation, answer, data) => {
    const result = await resultOf(operation, answer);
    expect(result).toEqual({
      ok: true,
      data,
      declaredHeaders: {},
      status: answer[0],
      headers: expect.any(Headers),
    });
  });

  it.each([
    ["getPet", [200, "<h1>Log in</h1>", HTML]],
    ["getPet", [200, '{"name":"Rex"}', HTML]],
    ["getPet", [200, '{"name":', JSON_TYPE]],
    ["getPet", [200, "[]", JSON_TYPE]],
    ["getPet", [204, ""]],
    ["getReport", [200, "<h1>Log in</h1>", HTML]],
    ["getFile", [200, "<h1>Log in</h1>", HTML]],
    ["getEvents", [200, "{}", JSON_TYPE]],
  ])("%s refuses %j", async (operation, answer) => {
    const { error } = await resultOf(operation, answer);
    expect(error).toBeInstanceOf(api.CallError);
    expect(error).toMatchObject({
      kind: "invalid-response",
      status: answer[0],
      text: answer[1],
    });
    expect(error.issues).toHaveLength(1);
  });

  it("is decoded across chunks", async () => {
    const chunks = [...Buffer.from('{"name":"é😀"}')].map((byte) =>
      Uint8Array.of(byte),
    );
    const { client } = recording(
      api,
      {},
      () => new Response(ReadableStream.from(chunks)),
    );
    expect(await api.getPet(client, PET)).toEqual({ name: "é😀" });
  });

  it("names the call, the place and what was expected", async () => {
    const { error } = await resultOf("getPet", [200, { name: 1 }], {
      drift: "reject",
    });
    expect(String(error)).toBe(
      "CallError: getPet (GET /pets/{id}): Invalid response with status 200: name: Expected a string, got number. To use such an answer, see the option drift.",
    );
  });

  it("asks for the declared types, and holds the server to a chosen one", async () => {
    const { client, seen } = await connect(api);
    await api.getReport(client);
    const error = await failure(api.getReport(client, { accept: "text/csv" }));
    expect(error.kind).toBe("invalid-response");
    expect(seen.map(({ headers }) => headers.accept)).toEqual([
      "application/json, text/csv;q=0.9",
      "text/csv",
    ]);
  });
});

describe("XML that is declared as a twin of JSON", () => {
  const XML = ["<pet/>", type("application/xml")];

  it("is neither asked for nor taken by default", async () => {
    const { client, seen } = await connect(api, (response) =>
      send(response, 200, ...XML),
    );
    expect(await failure(api.getCard(client))).toMatchObject({
      kind: "invalid-response",
      text: "<pet/>",
    });
    expect(seen[0].headers.accept).toBe("application/json");
  });

  it("is text for a call that asks, whatever the client's Accept", async () => {
    const { client, seen } = await connect(
      api,
      (response) => send(response, 200, ...XML),
      { headers: { Accept: "application/json" } },
    );
    expect(await api.getCard(client, { accept: "application/xml" })).toBe(
      "<pet/>",
    );
    expect(seen[0].headers.accept).toBe("application/xml");
  });

  it("is never a failure's body", async () => {
    const { error } = await resultOf("getCard", [404, ...XML], {
      accept: "application/xml",
    });
    expect(error).toMatchObject({ kind: "http", status: 404, text: "<pet/>" });
  });
});

it("reads a status that lacks the chosen type as it is declared", async () => {
  const { data } = await resultOf("putCard", [202, { id: "1" }], {
    accept: "text/csv",
  });
  expect(data).toEqual({ id: "1" });
});

describe("a failure", () => {
  it.each([
    ["getPet", [404, { id: "1" }], "api", { id: "1" }],
    ["getPet", [409, { title: "No" }], "api", { title: "No" }],
    ["getPet", [404, []], "http", undefined],
    ["getPet", [502, "<h1>Down</h1>", HTML], "http", undefined],
    ["getPet", [304], "http", undefined],
    ["hasPet", [304], "api", undefined],
    ["hasPet", [404, { id: "1" }], "api", undefined],
    ["addPet", [503, "Later", type("text/plain")], "api", "Later"],
    ["addPet", [503, "<p>", HTML], "http", undefined],
    ["addPet", [400, { title: "No" }], "api", { title: "No" }],
    ["searchPets", [500, REX], "api", REX],
  ])("%s reads %j as %s", async (operation, answer, kind, body) => {
    const { error } = await resultOf(operation, answer);
    expect([error.kind, error.status, error.body]).toEqual([
      kind,
      answer[0],
      body,
    ]);
    if (typeof answer[1] === "string") expect(error.text).toBe(answer[1]);
  });
});

it("shows the server's title in a declared failure's message", async () => {
  const { error } = await resultOf("getPet", [409, { title: "Sold out" }]);
  expect([error.kind, error.message]).toEqual([
    "api",
    "getPet (GET /pets/{id}): The server answered 409. It says: Sold out",
  ]);
});

it("names the media type that came", async () => {
  const { error } = await resultOf("getPet", [
    200,
    "<p>",
    type("Text/HTML; a=b"),
  ]);
  expect(error.message).toContain(
    "Expected a JSON content-type, got text/html.",
  );
});

describe("maxResponseBytes", () => {
  it("counts bytes, to the byte", async () => {
    const answer = [200, { name: "éé" }];
    expect(
      (await resultOf("getPet", answer, {}, { maxResponseBytes: 15 })).ok,
    ).toBe(true);
    const { error } = await resultOf(
      "getPet",
      answer,
      {},
      { maxResponseBytes: 14 },
    );
    expect(error.message).toContain(
      "status 200: Expected at most maxResponseBytes",
    );
  });

  it("counts after decompression", async () => {
    const body = gzipSync(JSON.stringify({ name: "a".repeat(100_000) }));
    const answer = [200, body, { ...JSON_TYPE, "content-encoding": "gzip" }];
    const { error } = await resultOf(
      "getPet",
      answer,
      {},
      { maxResponseBytes: 10_000 },
    );
    expect(error.kind).toBe("invalid-response");
  });

  it.each([
    [200, "invalid-response"],
    [500, "http"],
  ])("stops an endless %i", async (status, kind) => {
    const { client, seen } = await connect(
      api,
      (response) =>
        response.writeHead(status, JSON_TYPE).write("[".repeat(200)),
      { maxResponseBytes: 100 },
    );
    expect((await failure(api.getPet(client, PET))).kind).toBe(kind);
    await seen[0].closed;
  });
});

describe("a download", () => {
  it("is a Blob of any size and type", async () => {
    const { data } = await resultOf(
      "getFile",
      [200, "abc", type("image/png")],
      {},
      { maxResponseBytes: 1 },
    );
    expect([data.type, await data.text()]).toEqual(["image/png", "abc"]);
  });

  it("is what a declared redirect leads to", async () => {
    const { client } = await connect(api, (response, _, index) =>
      index === 0
        ? send(response, 302, "", { location: "/zip" })
        : send(response, 200, "zip"),
    );
    expect(await (await api.getArchive(client)).text()).toBe("zip");
  });

  it("streams before it ends, and closes when cancelled", async () => {
    const { client, seen } = await connect(api, (response) =>
      response.write("abc"),
    );
    const reader = (await api.getFile(client).stream()).getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toBe("abc");
    await reader.cancel();
    await seen[0].closed;
  });

  it("streams a failure as a CallError, before the body or within it", async () => {
    let open;
    const { client } = await connect(api, (response, _, index) =>
      index === 0
        ? send(response, 404, { id: "1" })
        : (open = response).write("abc"),
    );
    expect((await api.getFile(client).stream().result()).error.body).toEqual({
      id: "1",
    });
    const stream = await api.getFile(client).stream();
    open.destroy();
    expect((await failure(collect(stream))).kind).toBe("network");
  });
});

it("closes a body that is not declared", async () => {
  const { client, seen } = await connect(api, (response) =>
    response.write("endless"),
  );
  await api.purgePets(client);
  await seen[0].closed;
  expect(seen).toHaveLength(1);
});
