import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { clientFor } from "../support/client.js";
import { load, typeErrors, writeFiles } from "../support/project.js";
import { connect, failure, recording, REX, send } from "./support.js";

const KEY = "secret-key-123";
const auth = { key: KEY };
let root, api;

beforeAll(async () => {
  const spec = readFileSync(new URL("answers.yaml", import.meta.url), "utf8");
  ({ root } = await clientFor(spec, {
    dates: true,
    int64: "bigint",
    mocks: true,
  }));
  api = load(join(root, "client/index.ts"), join(root, "client/mocks.ts"));
});

const answering = (response, options = {}) =>
  recording(api, { auth, ...options }, () => response).client;

async function headersFrom(headers, options) {
  const client = answering(Response.json([], { headers }), options);
  return (await api.listPets(client).result()).declaredHeaders;
}

describe("declared headers", () => {
  it("are parsed by their schemas", async () => {
    const cookies = ["a=1; Expires=Wed, 21 Oct 2015 07:28:00 GMT", "b=2"];
    const headers = await headersFrom([
      ...Object.entries({
        "X-Total-Count": "12",
        "X-Big": "9007199254740993",
        "X-Cached": "True",
        "X-Tier": "paid",
        "X-Ids": "1, 2",
        "X-Quota": "left=5,unit=a=b",
        "X-Meta": '{"at":"2020-01-02T00:00:00Z"}',
        "Last-Modified": "Wed, 21 Oct 2015 07:28:00 GMT",
      }),
      ...cookies.map((cookie) => ["Set-Cookie", cookie]),
    ]);
    expect(headers).toEqual({
      "x-total-count": 12,
      "x-big": 9007199254740993n,
      "x-cached": true,
      "x-tier": "paid",
      "x-ids": [1, 2],
      "x-quota": { left: 5, unit: "a=b" },
      "x-meta": { at: new Date("2020-01-02") },
      "last-modified": new Date("2015-10-21T07:28:00Z"),
      "set-cookie": cookies,
    });
  });

  it("are undefined where absent or unreadable, and fail no call", async () => {
    expect(await headersFrom({})).toEqual({});
    const unreadable = {
      "X-Total-Count": "",
      "X-Big": "1.5",
      "X-Cached": "1",
      "X-Tier": "gold",
      "X-Ids": "1,x",
      "X-Quota": "left",
      "X-Meta": "{",
      "Last-Modified": "5",
    };
    for (const drift of ["reject", "defer", "pass"]) {
      expect(await headersFrom(unreadable, { drift })).toEqual({});
    }
  });

  it("may break a bound where drift is not rejected", async () => {
    const headers = { "X-Total-Count": "-1" };
    expect(await headersFrom(headers, { drift: "reject" })).toEqual({});
    expect(await headersFrom(headers)).toEqual({
      "x-total-count": -1,
    });
  });

  it("come with a declared failure, without credentials", async () => {
    const headers = { "retry-after": "7", "x-echo": KEY };
    const client = answering(new Response(null, { status: 429, headers }));
    const error = await failure(api.listPets(client));
    expect(error.declaredHeaders).toEqual({
      "retry-after": 7,
      "x-echo": "***",
    });
  });

  it("are sent by the mock, unless a test gives them", async () => {
    const fetch = api.createMockFetch();
    const client = api.createClient({
      baseUrl: "http://mock.test",
      fetch,
      retries: 0,
    });
    const { declaredHeaders } = await api.listPets(client).result();
    const absent = Object.keys(declaredHeaders).filter(
      (name) => declaredHeaders[name] === undefined,
    );
    expect(absent).toEqual(["content-length"]);

    fetch.once("listPets", { status: 200, headers: { "X-Total-Count": "41" } });
    expect(
      (await api.listPets(client).result()).declaredHeaders["x-total-count"],
    ).toBe(41);
    fetch.once("listPets", { status: 429 });
    expect(
      (await failure(api.listPets(client))).declaredHeaders["retry-after"],
    ).toBe(0);
    fetch.once("exportPets", { status: 302 });
    expect((await failure(api.exportPets(client))).status).toBe(302);
  });

  it("are in the reference", () => {
    expect(readFileSync(join(root, "client/REFERENCE.md"), "utf8")).toContain(
      '  - `declaredHeaders["x-total-count"]`: `integer`, required. How many there are.',
    );
  });
});

describe("response()", () => {
  it("gives a body that the spec does not declare, after retries and past the deadline", async () => {
    let open;
    const handle = (response, _, index) => {
      if (index === 0) return send(response, 503);
      open = response;
      response.write("a,");
    };
    const { client, baseUrl } = await connect(api, handle, {
      retries: 1,
      timeoutMs: 300,
    });
    const response = await api.exportPets(client).response();
    expect([response.bodyUsed, response.url]).toEqual([
      false,
      `${baseUrl}/export`,
    ]);
    setTimeout(() => open.end("b"), 350);
    expect(await response.text()).toBe("a,b");
  });

  it("checks and reports nothing", async () => {
    const reports = [];
    const client = answering(new Response("<", { status: 203 }), {
      onDrift: (report) => reports.push(report),
    });
    expect(await (await api.listPets(client).response()).text()).toBe("<");
    expect(reports).toEqual([]);
  });

  it("gives a declared 304 or redirect, and follows any other", async () => {
    const { client, seen } = await connect(api, (response, { url }) => {
      if (url === "/pets") send(response, 304);
      else if (url === "/export")
        send(response, 301, "", { location: "/export/" });
      else if (url === "/export/")
        send(response, 302, "", { location: "/file" });
      else send(response, 200, "file");
    });
    expect((await api.listPets(client).response()).status).toBe(304);
    expect((await failure(api.listPets(client))).status).toBe(304);
    const redirect = await api.exportPets(client).response();
    expect([redirect.status, redirect.headers.get("location")]).toEqual([
      302,
      "/file",
    ]);
    expect(seen.at(-1).url).toBe("/export/");
    await api.exportPets(client);
    expect(seen.at(-1).url).toBe("/file");
  });

  it("rejects for a failure, as the call does", async () => {
    for (const [status, kind] of [
      [429, "api"],
      [500, "http"],
    ]) {
      const client = answering(new Response(null, { status }));
      expect(await failure(api.listPets(client).response())).toMatchObject({
        kind,
        status,
      });
    }
  });

  it("is ended by the call's signal", async () => {
    const { client, seen } = await connect(api, (response) =>
      response.write("a"),
    );
    const controller = new AbortController();
    const response = await api
      .getPhoto(client, { signal: controller.signal })
      .response();
    const reading = failure(response.text());
    controller.abort();
    expect((await reading).name).toBe("AbortError");
    await seen[0].closed;
  });

  it("and the checked body exclude each other", async () => {
    const taken = api.listPets(answering(Response.json([REX])));
    await taken.response();
    await expect(taken).rejects.toThrow(TypeError);
    const read = api.listPets(answering(Response.json([REX])));
    await read;
    await expect(read.response()).rejects.toThrow("Call response() at once");
  });
});

describe("a download", () => {
  const download = (headers) =>
    api.getPhoto(
      answering(
        new Response("png", {
          headers: { "content-type": "image/png", ...headers },
        }),
      ),
    );

  it.each([
    ["attachment; filename=a.png", "a.png"],
    ['inline; FILENAME="a; \\"b\\".png"; size=3', 'a; "b".png'],
    ["attachment; filename*=UTF-8''%E2%82%AC.png; filename=e.png", "€.png"],
    ["attachment; filename*=iso-8859-1'en'%A3.png", "£.png"],
    ["attachment; filename*=UTF-8''%ff; filename=e.png", "e.png"],
    ['attachment; filename="caf\xc3\xa9.png"', "café.png"],
    ['attachment; filename="../../a.png"', "a.png"],
    ['attachment; filename="C:\\temp\\a.png"', "a.png"],
    ["attachment; filename*=UTF-8''..%2Fa%0A%E2%80%AE.png", "a.png"],
    ['attachment; filename="D:a.png"', "a.png"],
    ["attachment; filename*=caf%C3%A9.png", "café.png"],
    ["attachment; filename*=UTF-8''..; filename=e.png", "e.png"],
    ['attachment; filename=".."', undefined],
    ['attachment; note="filename=a.png"', undefined],
  ])("with %s has the name %s", async (header, name) => {
    const file = await download({ "content-disposition": header });
    expect([file instanceof File, file.name, file.type]).toEqual([
      name !== undefined,
      name,
      "image/png",
    ]);
    expect(await file.text()).toBe("png");
  });

  it("keeps its time", async () => {
    const file = await download({
      "content-disposition": "attachment; filename=a",
      "last-modified": "Wed, 21 Oct 2015 07:28:00 GMT",
    });
    expect(file.lastModified).toBe(Date.UTC(2015, 9, 21, 7, 28));
  });
});

describe("an undeclared failure", () => {
  const failureOf = (body, type) =>
    failure(
      api.listPets(
        answering(
          new Response(body, {
            status: 403,
            headers: { "content-type": type },
          }),
        ),
      ),
    );
  const PREFIX = "listPets (GET /pets): The server answered 403";

  it.each([
    [{ message: "No" }],
    [{ error: "denied", error_description: "No" }],
    [{ error: { code: 1, message: "No" } }],
    [{ title: "Forbidden", detail: "No" }],
    [{ errors: [{ detail: "No" }] }],
    [{ message: ["No"] }],
  ])("has the JSON and the message of %j", async (json) => {
    const error = await failureOf(JSON.stringify(json), "text/html");
    expect([error.kind, error.json, error.message]).toEqual([
      "http",
      json,
      `${PREFIX}. It says: No`,
    ]);
  });

  it("has a plain text in its message, but no page", async () => {
    expect((await failureOf("No\n", "text/plain")).message).toBe(
      `${PREFIX}. It says: No`,
    );
    const error = await failureOf("<h1>No</h1>", "text/html");
    expect([error.message, "json" in error]).toEqual([PREFIX, false]);
  });

  it("has one short line of the server's, with no credential", async () => {
    const message = `Bad ${KEY}\r\n\u001b[31m\u202eforged ${"x".repeat(9999)}`;
    const error = await failureOf(
      JSON.stringify({ message }),
      "application/json",
    );
    expect(error.message).toMatch(
      /It says: Bad \*\*\* \[31m forged x{200,300}\.\.\.$/,
    );
    expect(error.json.message).toBe(message.replace(KEY, "***"));
  });
});

it("types the whole answer, and keeps what programs wrote before", () => {
  writeFiles(root, {
    "use.ts": `
      import * as api from "./client/index.js";
      type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
      declare function is<Wanted>(): <Got>(got: Got, ...wrong: Same<Got, Wanted> extends true ? [] : [never]) => void;
      const client = api.createClient();

      const listed = await api.listPets(client).result();
      if (listed.ok) {
        is<number | undefined>()(listed.declaredHeaders["x-total-count"]);
        is<bigint | undefined>()(listed.declaredHeaders["x-big"]);
        is<Date | undefined>()(listed.declaredHeaders["last-modified"]);
        is<number>()(listed.status);
        // @ts-expect-error
        listed.declaredHeaders["x-other"];
      } else if (listed.error.kind === "api") {
        is<string | number | undefined>()(listed.error.declaredHeaders["retry-after"]);
      } else if (listed.error.kind === "http") is<unknown>()(listed.error.json);

      const added = await api.addPet(client).result();
      if (added.ok) {
        is<unknown>()(added.data);
        if (added.status === 200) is<api.Pet>()(added.data);
        if (added.status === 204) is<undefined>()(added.data);
        else if (added.status !== 202) is<api.Pet>()(added.data);
        if (added.status === 201 || added.status === 304) is<api.Pet>()(added.data);
      }
      const streamed = await api.getPhoto(client).stream().result();
      if (streamed.ok && streamed.status === 200) {
        is<ReadableStream<Uint8Array>>()(streamed.data);
        is<string | undefined>()(streamed.declaredHeaders.etag);
      }
      is<Response>()(await api.exportPets(client).response());

      declare function settle<Data, Failure>(call: api.Call<Data, Failure>): Promise<api.CallResult<Data, Failure>>;
      is<api.CallResult<api.Pet[], api.ListPetsError>>()(await settle(api.listPets(client)));
      export const call: api.Call<unknown, api.AddPetError> = api.addPet(client);
      export const result: api.CallResult<Blob | undefined, api.CallError> = await api.getPhoto(client).result();
      export const made: api.CallResult<api.Pet[], api.ListPetsError> = { ok: true, data: [], status: 200, headers: new Headers() };
    `,
  });
  expect(typeErrors(root)).toEqual([]);
});
