import { describe, expect, it, vi } from "vitest";
import { send } from "../client/support.js";
import { ACME, KEY, offer, textOf } from "./support.js";

const JSON_TYPE = { "content-type": "application/json" };
const FILE = { path: { name: "a" } };
const BYTES = Buffer.from([137, 0, 255, 1]);

const answering =
  (...answer) =>
  (response) =>
    send(response, ...answer);

describe("a success", () => {
  it.each([
    [
      "that fits, to the last digit",
      '[{"id":9007199254740993,"subject":"a","due":"2030-01-02T03:04:05+01:00"}]',
      JSON_TYPE,
    ],
    ["with drift in a property", '[{"id":null,"due":"soon"}]', JSON_TYPE],
    ["of another type", '{"tickets":[]}', JSON_TYPE],
    ["that is malformed", "[{", JSON_TYPE],
    ["of another media type", "<p>Fine</p>", { "content-type": "text/html" }],
  ])("%s is passed on as it came", async (_, text, headers) => {
    const { call } = await offer({}, answering(200, text, headers));
    expect(await call("listTickets", ACME)).toEqual({
      content: [{ type: "text", text }],
    });
  });

  it("is still reported to onDrift", async () => {
    const hooks = {
      onDrift: vi.fn(),
      drift: "reject",
    };
    const { call } = await offer({}, answering(200, [{ id: 1 }]), hooks);
    expect((await call("listTickets", ACME)).isError).toBeUndefined();
    expect(hooks.onDrift.mock.calls).toMatchObject([
      [{ issues: [{ path: ["*", "subject"] }] }],
    ]);
  });

  it("says so where it has no body", async () => {
    const { call } = await offer({}, answering(204));
    expect(textOf(await call("deleteTicket", { path: { id: 1 } }))).toBe(
      "The call succeeded with status 204 and no body.",
    );
  });

  it("is cut between characters, and says so", async () => {
    const { call } = await offer(
      { maxResultBytes: 10 },
      answering(200, ["🌲".repeat(9)]),
    );
    const { content, isError } = await call("listTickets", ACME);
    expect(isError).toBeUndefined();
    expect(content[0].text).toBe('["🌲🌲');
    expect(content[1].text).toContain("longer than 10 bytes");
  });

  it("is read in its charset", async () => {
    const headers = { "content-type": "text/plain; charset=iso-8859-1" };
    const { call } = await offer(
      {},
      answering(200, Buffer.from("café", "latin1"), headers),
    );
    expect(textOf(await call("getFile", FILE))).toBe("café");
  });

  it.each([
    ["image/png", { type: "image", mimeType: "image/png", data: "iQD/AQ==" }],
    ["audio/mpeg", { type: "audio", mimeType: "audio/mpeg", data: "iQD/AQ==" }],
    ["image/tiff", { type: "resource", resource: { blob: "iQD/AQ==" } }],
    ["application/zip", { type: "resource", resource: { blob: "iQD/AQ==" } }],
    [
      "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
      { type: "resource", resource: { blob: "iQD/AQ==" } },
    ],
  ])("of %s becomes content, unless it is too large", async (type, content) => {
    const handle = answering(200, BYTES, { "content-type": type });
    const { call } = await offer({}, handle);
    expect((await call("getFile", FILE)).content).toMatchObject([content]);
    const small = await offer({ maxMediaBytes: 3, maxResultBytes: 3 }, handle);
    expect(textOf(await small.call("getFile", FILE))).toContain(
      `${type} is left out`,
    );
  });
});

describe("a stream", () => {
  const begin = (response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .write("data: one\n\n");

  it("that never ends is collected up to the cap, and closed", async () => {
    const { call, seen } = await offer({ maxResultBytes: 30 }, (response) => {
      begin(response);
      const timer = setInterval(() => response.write("data: more\n\n"), 1);
      response.on("close", () => clearInterval(timer));
    });
    const { content } = await call("watchEvents");
    expect(content[0].text).toBe("data: one\n\ndata: more\n\n");
    expect(content[1].text).toContain("longer than 30 bytes");
    await seen[0].closed;
  });

  it("that falls silent gives what came", async () => {
    const { call, seen } = await offer({}, begin, { timeoutMs: 1000 });
    const result = await call("watchEvents");
    expect(result.isError).toBeUndefined();
    expect(textOf(result)).toMatch(/^data: one\n[^]*not ended after 1000 ms/);
    await seen[0].closed;
  });

  it("is reported to onDrift, as far as its items came whole", async () => {
    const onDrift = vi.fn();
    const handle = (response) =>
      response
        .writeHead(200, { "content-type": "application/x-ndjson" })
        .write('1\n"two"\n{"three');
    const { call } = await offer({ maxResultBytes: 10 }, handle, { onDrift });
    expect((await call("watchCounts")).content[0].text).toBe('1\n"two"\n');
    expect(onDrift.mock.calls).toMatchObject([
      [{ issues: [{ keyword: "type", received: "string", count: 1 }] }],
    ]);
  });

  it("is closed by the signal", async () => {
    const controller = new AbortController();
    const { call, seen } = await offer({}, (response) => {
      begin(response);
      setTimeout(() => controller.abort(), 20);
    });
    expect(
      await call("watchEvents", {}, { signal: controller.signal }),
    ).toEqual({
      content: [{ type: "text", text: "The call was cancelled." }],
      isError: true,
    });
    await seen[0].closed;
  });
});

describe("a failure", () => {
  it.each([
    [304, undefined],
    [400, BYTES],
  ])("with status %i and no text is only that status", async (status, body) => {
    const { call } = await offer({}, answering(status, body));
    expect(await call("watchCounts")).toEqual({
      content: [
        { type: "text", text: `The server answered with status ${status}.` },
      ],
      isError: true,
    });
  });

  it("has the status and the body, within the cap", async () => {
    const { call } = await offer(
      { maxResultBytes: 12 },
      answering(404, { error: "No such org" }),
    );
    const result = await call("listTickets", ACME);
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(
      /^The server answered with status 404\.\n{"error":"No\n.*cut here/,
    );
  });

  it("of the connection does not name the server", async () => {
    const { call } = await offer({}, (response) => response.destroy());
    const result = await call("listTickets", ACME);
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(/^The connection failed\D+$/);
  });
});

describe("an answer that repeats the request", () => {
  const fixed = { query: { tenant: "tenant-000042" } };
  const echo =
    (status) =>
    (response, { url, headers }) =>
      send(response, status, { key: headers["x-key"], url });

  it.each([200, 400])(
    "with status %d shows no credential or fixed value",
    async (status) => {
      const { call } = await offer({ fixed }, echo(status));
      expect(textOf(await call("listTickets", ACME))).toContain(
        '{"key":"***","url":"/orgs/acme/tickets?tenant=***"}',
      );
    },
  );

  it("may show fixed values on request", async () => {
    const { call } = await offer({ fixed, maskFixed: false }, echo(200));
    expect(textOf(await call("listTickets", ACME))).toMatch(
      /"\*\*\*".*tenant-000042/,
    );
  });

  it("shows no part of a credential where it breaks off", async () => {
    const { call } = await offer({ maxResultBytes: 12 }, (response) =>
      response.writeHead(200, JSON_TYPE).write(`{"key":"${KEY.slice(0, -1)}`),
    );
    expect((await call("listTickets", ACME)).content[0].text).toBe('{"key":"');
  });
});
