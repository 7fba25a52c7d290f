import { expect, it, vi } from "vitest";
import { ACME, KEY, offer, textOf } from "./support.js";

const deep = (name) => ({
  name: "a",
  child: {
    name: "b",
    child: { name: "c", child: { name: "d", child: { name } } },
  },
});

it("sends the model's arguments with what is fixed", async () => {
  const fixed = {
    ...ACME,
    query: { tenant: "t1" },
    headers: { "x-trace": "on", "x-extra": "1" },
    cookies: { session: "s1" },
    body: { queue: "q1" },
  };
  const { call, seen } = await offer({ fixed });
  await call("listTickets", {
    query: { limit: 5, since: "2030-01-02T03:04:05Z" },
  });
  await call("createTicket", { body: { subject: "Help" } });
  expect(seen[0].url).toBe(
    "/orgs/acme/tickets?limit=5&since=2030-01-02T03%3A04%3A05.000Z&tenant=t1",
  );
  expect(seen[0].headers).toMatchObject({
    "x-key": KEY,
    "x-trace": "on",
    "x-extra": "1",
    cookie: "session=s1",
  });
  expect(seen[1].url).toBe("/orgs/acme/tickets");
  expect(seen[1].headers["content-type"]).toBe("application/json");
  expect(JSON.parse(seen[1].body)).toEqual({ subject: "Help", queue: "q1" });
});

it.each([
  ["listTickets", { query: { limit: 51 } }, "query.limit"],
  ["listTickets", { query: { since: "soon" } }, "query.since"],
  ["listTickets", { query: "limit=1" }, "query"],
  ["listTickets", "all", "arguments"],
  ["listTickets", { path: { org: "other" } }, "path"],
  ["listTickets", { query: { tenant: "other" } }, "query.tenant"],
  [
    "listTickets",
    { query: { filter: { tenant: "other" } } },
    "query.filter.tenant",
  ],
  [
    "listTickets",
    { query: { filter: { Tenant: "a" } } },
    "query.filter.Tenant",
  ],
  [
    "listTickets",
    { query: { filter: { "tenant[]": "a" } } },
    "query.filter.tenant[]",
  ],
  ["createTicket", { body: { subject: "a", QUEUE: "other" } }, "body.QUEUE"],
  ["listTickets", { query: { filter: { sig: "other" } } }, "query.filter.sig"],
  ["listTickets", { query: { filter: { limit: 999 } } }, "query.filter.limit"],
  ["listTickets", { headers: { "X-Key": "other" } }, "headers.X-Key"],
  [
    "listTickets",
    { headers: { authorization: "other" } },
    "headers.authorization",
  ],
  ["listTickets", { headers: { "X-Trace": "a\r\nb: c" } }, "headers.X-Trace"],
  ["listTickets", { cookies: { session: "other" } }, "cookies"],
  ["listTickets", { baseUrl: "/other" }, "baseUrl"],
  ["listTickets", { init: { redirect: "follow" } }, "init"],
  [
    "listTickets",
    JSON.parse('{ "query": { "__proto__": { "limit": 1 } } }'),
    "query.__proto__",
  ],
  ["createTicket", {}, "body.subject"],
  ["createTicket", { body: { subject: "" } }, "body.subject"],
  ["createTicket", { body: { subject: "a", queue: "other" } }, "body.queue"],
  ["createTicket", { body: null }, "body"],
  ["deleteTicket", {}, "path.id"],
  ["deleteTicket", { path: { id: 2 ** 60 } }, "path.id"],
  ["getFile", { path: { name: ".." } }, "path.name"],
  ["putFolder", { body: deep(5) }, "body.child.child.child.child.name"],
  ["updateOwner", { body: { team: "a", user: "b", bot: 1 } }, "body"],
  ["uploadFile", { body: { file: "not base64!" } }, "body.file"],
])("%s refuses %j, and names %s", async (name, input, argument) => {
  const fixed = { ...ACME, query: { tenant: "t1" }, body: { queue: "q1" } };
  const { call, seen } = await offer({ fixed });
  const result = await call(name, input);
  expect(result.isError).toBe(true);
  expect(textOf(result)).toContain(`\n- ${argument}: Expected`);
  expect(textOf(result)).not.toMatch(/acme|t1|q1/);
  expect(seen).toEqual([]);
});

it("takes a value that is deeper than the listed schema", async () => {
  const { call, seen } = await offer();
  await call("putFolder", { body: deep("e") });
  expect(JSON.parse(seen[0].body)).toEqual(deep("e"));
});

it("takes an int64 as a number, or as digits where a number would round it", async () => {
  const { call, seen } = await offer();
  await call("deleteTicket", { path: { id: 7 } });
  await call("deleteTicket", { path: { id: "9007199254740993" } });
  expect(seen.map(({ url }) => url)).toEqual([
    "/tickets/7",
    "/tickets/9007199254740993",
  ]);
  const rounded = await call("deleteTicket", { path: { id: 2 ** 60 } });
  expect(textOf(rounded)).toContain("string of digits");
});

it("takes a file as base64 or as a data URL", async () => {
  const { call, seen } = await offer();
  await call("putFile", { path: { name: "a" }, body: btoa("plain") });
  const file = `data:text/csv;name=a%20b.csv;base64,${btoa("1,2")}`;
  await call("uploadFile", { body: { file, note: "aGk=" } });
  expect(seen[0].body).toBe("plain");
  expect(seen[1].body).toContain(
    'filename="a b.csv"\r\nContent-Type: text/csv\r\n\r\n1,2',
  );
  expect(seen[1].body).toContain("\r\n\r\naGk=");
});

it("validates without changing the input or adding what is fixed", async () => {
  const { tools } = await offer({ fixed: { ...ACME, body: { queue: "q1" } } });
  const input = { body: { subject: "a", due: "2030-01-02T03:04:05Z" } };
  const before = structuredClone(input);
  expect(tools.createTicket.schema["~standard"].validate(input)).toEqual({
    value: before,
  });
  expect(input).toEqual(before);
});

it("tells the program, and not the model, of a fault in the set-up", async () => {
  const onError = vi.fn(() => Promise.reject(new Error("The log is full")));
  const auth = {
    key: () => Promise.reject(new Error("vault.internal is sealed")),
  };
  const options = { onError, fixed: { body: { queue: 5 } } };
  const { call, seen } = await offer(options, undefined, { auth });
  const results = [
    await call("listTickets", ACME),
    await call("createTicket", { ...ACME, body: { subject: "a" } }),
  ];
  for (const result of results) {
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(/set-up, not in the arguments\.$/);
  }
  expect(onError.mock.calls.map(([error]) => error.message)).toEqual([
    expect.stringContaining("vault.internal"),
    expect.stringContaining("body.queue"),
  ]);
  expect(seen).toEqual([]);
});

it("speaks of dates and integers as JSON has them", async () => {
  const { call } = await offer({ fixed: ACME });
  expect(textOf(await call("listTickets", { query: { since: 1 } }))).toContain(
    "query.since: Expected an RFC 3339 date-time",
  );
  expect(textOf(await call("deleteTicket", { path: { id: "a" } }))).toContain(
    "path.id: Expected an integer",
  );
});

it("sends a fixed property with the members of a union that can hold it", async () => {
  const { call, seen } = await offer({ fixed: { body: { team: "t1" } } });
  await call("updateOwner", { body: { user: "a" } });
  await call("updateOwner", { body: { nobody: true } });
  expect(seen.map(({ body }) => JSON.parse(body))).toEqual([
    { user: "a", team: "t1" },
    { nobody: true },
  ]);
});
