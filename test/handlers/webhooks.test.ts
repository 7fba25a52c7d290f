import { createHmac } from "node:crypto";
import { gzipSync } from "node:zlib";
import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { SHOP } from "./shop.js";
import { DONE, integer, object, reply, serverFor, string } from "./support.js";

const { api } = await serverFor(SHOP, { dates: true });
const [current, previous, foreign] = ["current", "previous", "foreign"].map(
  (text) => `whsec_${btoa(text.repeat(4))}`,
);
const secrets = [current, previous, undefined];
const BORN =
  '{ "type": "pet.born", "pet": { "name": "Réx", "born": "2020-01-02T03:04:05Z" } }';

function post(body, headers) {
  return new Request("http://127.0.0.1/hooks", {
    method: "POST",
    body,
    headers,
  });
}

/** A request as the `standardwebhooks` package signs it. */
function signed(
  body,
  { by = [current], ageSeconds = 0, sent = body, id = "msg_1" } = {},
) {
  const time = new Date(Date.now() - ageSeconds * 1000);
  return post(sent, {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(time.getTime() / 1000)),
    "webhook-signature": by
      .map((secret) => new Webhook(secret).sign("msg_1", time, body))
      .join(" "),
  });
}

async function statusOf(request, options = {}) {
  const error = await api.readWebhook(request, { secrets, ...options }).then(
    () => undefined,
    (error) => error,
  );
  if (error) expect(error).toBeInstanceOf(api.WebhookError);
  return error?.status ?? 200;
}

test("a payload is verified, named and converted", async () => {
  expect(await api.readWebhook(signed(BORN), { secrets })).toEqual({
    name: "pet.born",
    id: "msg_1",
    body: {
      type: "pet.born",
      pet: { name: "Réx", born: new Date("2020-01-02T03:04:05Z") },
    },
  });
});

test.each([
  [{ by: [previous] }, 200],
  [{ by: [foreign, current] }, 200],
  [{ ageSeconds: 290 }, 200],
  [{ by: [foreign] }, 401],
  [{ by: [] }, 401],
  [{ ageSeconds: 310 }, 401],
  [{ ageSeconds: -310 }, 401],
  [{ id: "msg_2" }, 401],
  [{ sent: JSON.stringify(JSON.parse(BORN)) }, 401],
  [{ sent: `\ufeff${BORN}` }, 401],
])("Standard Webhooks with %o gives %i", async (change, status) => {
  expect(await statusOf(signed(BORN, change))).toBe(status);
});

test("the limits of time and size can be set", async () => {
  expect(
    await statusOf(signed(BORN, { ageSeconds: 20 }), { toleranceSeconds: 10 }),
  ).toBe(401);
  expect(await statusOf(signed(BORN), { maxBodyBytes: 10 })).toBe(413);
});

test("a signed payload that breaks the spec is deferred, or refused", async () => {
  const read = (drift?) =>
    api.readWebhook(signed('{"type":"pet.sold","pet":{}}'), { secrets, drift });
  const issues = [{ path: ["body", "pet", "name"] }];
  const deferred = await read();
  expect([deferred.name, deferred.body.type, deferred.issues]).toMatchObject([
    "pet.sold",
    "pet.sold",
    issues,
  ]);
  expect(() => deferred.body.pet.name).toThrow(api.WebhookError);
  expect((await read("pass")).body.pet).toEqual({});
  await expect(read("reject")).rejects.toMatchObject({ status: 400, issues });
  expect(await statusOf(signed("{"))).toBe(400);
  expect(await statusOf(signed("[]"), { name: "ping" })).toBe(400);
});

test("a payload that fits several webhooks is the most specific one, and is never guessed", async () => {
  const nameOf = async (body, name?) =>
    (await api.readWebhook(signed(JSON.stringify(body)), { secrets, name }))
      .name;
  const unnamed = { type: "other", pet: { name: "Rex" } };
  expect(await nameOf({ zen: "z" })).toBe("ping");
  expect(await nameOf({ zen: "z", volume: 11 })).toBe("loudPing");
  expect(await nameOf({ zen: "z", volume: "high" })).toBe("loudPing");
  await expect(nameOf({ ...unnamed, type: "pet.lost" })).rejects.toMatchObject({
    status: 400,
  });
  expect(await nameOf(unnamed, "pet.sold")).toBe("pet.sold");
  await expect(nameOf(unnamed)).rejects.toThrow(
    "fits both pet.born and pet.sold",
  );
});

test("the media type tells a text payload from JSON that breaks the spec", async () => {
  expect(await statusOf(signed('{"zen":1}'))).toBe(400);
  const text = signed('{"zen":1}');
  text.headers.set("content-type", "text/plain");
  expect((await api.readWebhook(text, { secrets })).name).toBe("note");
});

test("a described scheme reads several fields from one header", async () => {
  const field = (prefix) => ({ header: "x-signature", prefix, separator: "," });
  const scheme = {
    signature: field("v1="),
    timestamp: field("t="),
    signed: "{timestamp}.{body}",
    encoding: "hex",
  };
  const now = Math.floor(Date.now() / 1000);
  const hex = createHmac("sha256", "é").update(`${now}.${BORN}`).digest("hex");
  const statusFor = (header) =>
    statusOf(post(BORN, { "x-signature": header }), { scheme, secrets: ["é"] });
  expect(await statusFor(`t=${now},v1=zz,v1=${hex}`)).toBe(200);
  for (const header of [
    `t=${now + 1},v1=${hex}`,
    `t=${now},v0=${hex}`,
    `v1=${hex}`,
    `t=${now},v1=${hex.slice(0, 8)}`,
  ]) {
    expect(await statusFor(header), header).toBe(401);
  }
});

test.each([
  [{ secrets: ["", undefined] }, "at least one secret"],
  [{ secrets: current }, "must be a list"],
  [{ secrets: ["whsec_"] }, "must be base64"],
  [
    {
      secrets,
      scheme: {
        signature: { header: "s" },
        timestamp: { header: "t" },
        encoding: "hex",
      },
    },
    "must hold {timestamp}",
  ],
])(
  "options that would verify nothing are an error: %o",
  async (options, message) => {
    await expect(api.readWebhook(signed(BORN), options)).rejects.toThrow(
      message,
    );
  },
);

describe("under open enums, headers and fixed values name a webhook", async () => {
  const header = (name, schema = string, more = {}) => ({
    name,
    in: "header",
    required: true,
    schema,
    ...more,
  });
  const only = (...values) => ({ type: "string", enum: values });
  const hook = (requestBody, parameters = [], operationId?) => ({
    post: { operationId, parameters, requestBody, responses: DONE },
  });
  // As in GitHub's spec, the header lists no values, and all have the same example.
  const forge = (properties, operationId?) =>
    hook(
      reply(object(properties)),
      [
        header("X-Forge-Event", string, { example: "issues" }),
        header("X-Forge-Delivery"),
      ],
      operationId,
    );
  const kind = (value) => [header("X-Kind", only(value))];
  const nested = (type) =>
    hook(reply(object({ data: object({ type: only(type) }) })));
  const paid = { schema: object({ type: only("paid"), total: integer }) };
  const { api } = await serverFor(
    openapi({
      webhooks: {
        "label-deleted": forge({ action: only("deleted"), id: integer }),
        "repository-deleted": forge({
          action: only("deleted"),
          id: integer,
          size: integer,
        }),
        "pull-request-edited": forge({
          action: only("edited"),
          state: only("open", "shut"),
        }),
        "pull-request-review-edited": forge({ action: only("edited") }),
        "dispatch-sample": forge({ action: string }, "dispatch/sample"),
        push: forge({ id: integer }),
        newPet: hook(reply(object({ id: integer })), [
          header("X-Topic", string, { example: "pets/create" }),
        ]),
        scan: hook({ content: { "image/png": {} } }, kind("scan")),
        wake: hook(undefined, kind("wake")),
        joined: nested("join"),
        left: nested("leave"),
        payment: hook({
          content: {
            "application/json": paid,
            "application/x-www-form-urlencoded": paid,
          },
        }),
        anything: hook(reply({ type: "object" })),
      },
    }),
    { enums: "open" },
  );
  const scheme = { signature: { header: "x-signature" }, encoding: "hex" };
  const FORM = { "content-type": "application/x-www-form-urlencoded" };
  const event = (name) => ({ "x-forge-event": name });

  function read(headers, body, { signs = body, ...options } = {}) {
    const signature = createHmac("sha256", "s").update(signs).digest("hex");
    const request = post(body, {
      "content-type": "application/json",
      "x-signature": signature,
      ...headers,
    });
    return api.readWebhook(request, { secrets: ["s"], scheme, ...options });
  }

  test.each([
    [event("label"), { action: "deleted", id: 1, size: 1 }, "label-deleted"],
    [
      event("repository"),
      { action: "deleted", id: null },
      "repository-deleted",
    ],
    [
      event("pull_request"),
      { action: "edited", state: "new" },
      "pull-request-edited",
    ],
    [
      event("pull_request_review"),
      { action: "edited", state: "open" },
      "pull-request-review-edited",
    ],
    [event("dispatch"), { action: "deleted" }, "dispatch-sample"],
    [event("push"), { id: 1 }, "push"],
    [event("label"), { action: "archived", id: 1 }, 400],
    [event("milestone"), { action: "deleted", id: 1, event: "push" }, 400],
    [event("milestone"), { id: 1 }, 400],
    [{}, { action: "deleted", id: 1 }, 400],
    [{ "x-topic": "pets/create" }, { id: 1 }, "newPet"],
    [{ "x-topic": "pets/delete" }, { id: 1 }, 400],
    [{ "x-kind": "other" }, {}, 400],
    [{}, { data: { type: "leave" } }, "left"],
    [{}, { data: { type: "kick" } }, 400],
    [{}, { type: "paid", total: "much" }, "payment"],
    [{}, { type: "refunded", total: 1 }, 400],
    [{}, { other: 1 }, "anything"],
  ])("%j with %j is %s", async (headers, payload, expected) => {
    const outcome = await read(headers, JSON.stringify(payload)).then(
      ({ name }) => name,
      ({ status }) => status,
    );
    expect(outcome).toBe(expected);
  });

  test("JSON may come in a form, and the delivery's id need not be signed", async () => {
    const body = { id: 1, note: "é & +" };
    const form = String(new URLSearchParams({ payload: JSON.stringify(body) }));
    const headers = {
      ...FORM,
      ...event("push"),
      "x-forge-delivery": "d1",
      "x-own": "d2",
    };
    expect(await read(headers, form)).toEqual({ name: "push", body, id: "d1" });
    const described = { ...scheme, id: { header: "x-own" } };
    expect((await read(headers, form, { scheme: described })).id).toBe("d2");
  });

  test("a webhook may have several media types, bytes or no body", async () => {
    expect((await read(FORM, "type=paid&total=2")).body).toEqual({
      type: "paid",
      total: 2,
    });
    const scan = await read(
      { "x-kind": "scan", "content-type": "image/png" },
      "PNG",
    );
    expect([scan.name, await scan.body.text()]).toEqual(["scan", "PNG"]);
    expect(await read({ "x-kind": "wake" }, "")).toEqual({ name: "wake" });
  });

  test("a compressed payload may be signed in either form", async () => {
    const headers = { ...event("push"), "content-encoding": "gzip" };
    const json = '{"id":1}';
    for (const signs of [json, gzipSync(json)])
      expect((await read(headers, gzipSync(json), { signs })).body).toEqual({
        id: 1,
      });
  });
});

test("`parseJson` converts and checks JSON from elsewhere", () => {
  const parse = (text) => api.parseJson(api.isPet, text);
  expect(parse('{"name":"Rex","born":"1970-01-01T00:00:00Z"}')).toEqual({
    value: { name: "Rex", born: new Date(0) },
  });
  expect(parse('{"name":"Rex","born":"then"}').issues).toMatchObject([
    { path: ["born"] },
  ]);
  expect(parse("{").issues).toMatchObject([
    { message: "Expected well-formed JSON" },
  ]);
});
