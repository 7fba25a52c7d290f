import { createHmac } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { SHOP } from "./shop.js";
import { serverFor } from "./support.js";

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

test("a signed payload that breaks the spec has issues", async () => {
  await expect(
    api.readWebhook(signed('{"type":"pet.sold","pet":{}}'), { secrets }),
  ).rejects.toMatchObject({
    status: 400,
    issues: [{ path: ["body", "pet", "name"] }],
  });
  expect(await statusOf(signed("{"))).toBe(400);
});

test("a payload that fits several webhooks is the most specific one, and is never guessed", async () => {
  const nameOf = async (body, name?) =>
    (await api.readWebhook(signed(JSON.stringify(body)), { secrets, name }))
      .name;
  const unnamed = { type: "other", pet: { name: "Rex" } };
  expect(await nameOf({ zen: "z" })).toBe("ping");
  expect(await nameOf({ zen: "z", volume: 11 })).toBe("loudPing");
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
