import { getEventListeners } from "node:events";
import { expect, it } from "vitest";
import { collect, connect, failure, send, shop } from "./support.js";

const { api } = await shop();
const EVENTS = { "content-type": "text/event-stream" };
const RESUME = { resumeEvents: true };

const event = (id) => `retry: 1\nid: ${id}\ndata: {"name":"${id}"}\n\n`;
const breaking = (text) => (response) =>
  response.writeHead(200, EVENTS).write(text, () => response.socket.end());
const ending = (text) => (response) => send(response, 200, text, EVENTS);

/** Each request gets the next step, and then the last one again. */
function serving(steps, options) {
  return connect(
    api,
    (response, _, index) => (steps[index] ?? steps.at(-1))(response),
    options,
  );
}

it("resumes after the last whole event, as often as the stream moves on", async () => {
  const { client, seen } = await serving([
    breaking(`${event("1")}id: 2\ndata: {"na`),
    breaking(event("é")),
    ending(event("3")),
  ]);
  const headers = { "Last-Event-ID": "0" };
  const items = await collect(
    await api.getEvents(client, { ...RESUME, headers }),
  );
  expect(items.map(({ data }) => data.name)).toEqual(["1", "é", "3"]);
  const ids = seen.map((request) =>
    Buffer.from(request.headers["last-event-id"], "latin1").toString(),
  );
  expect(ids).toEqual(["0", "1", "é"]);
});

it("resumes as the user who opened the stream", async () => {
  const users = ["ann", "bob"];
  const { client, seen } = await serving(
    [breaking(event("1")), ending(event("2"))],
    { ...RESUME, auth: { token: () => users.shift() } },
  );
  await collect(await api.getEvents(client));
  expect(seen.map(({ headers }) => headers.authorization)).toEqual([
    "Bearer ann",
    "Bearer ann",
  ]);
});

it("ends at a 204", async () => {
  const { client } = await serving(
    [breaking(event("1")), (response) => send(response, 204)],
    RESUME,
  );
  expect(await collect(await api.getEvents(client))).toHaveLength(1);
});

it.each([
  ["unasked", [breaking(event("1"))], {}, "network", 1],
  ["without an id", [breaking('data: {"name":"a"}\n\n')], RESUME, "network", 1],
  [
    "for ever without progress",
    [breaking(event("1")), breaking(":\n")],
    { ...RESUME, retries: 2 },
    "network",
    4,
  ],
  [
    "past a failure",
    [breaking(event("1")), (response) => send(response, 403)],
    RESUME,
    "http",
    2,
  ],
  [
    "into a page",
    [
      breaking(event("1")),
      (response) => send(response, 200, "<p>", { "content-type": "text/html" }),
    ],
    RESUME,
    "invalid-response",
    2,
  ],
])("does not resume %s", async (_, steps, options, kind, requests) => {
  const { client, seen } = await serving(steps, options);
  const error = await failure(collect(await api.getEvents(client)));
  expect([error.kind, error.operation, seen.length]).toEqual([
    kind,
    "getEvents",
    requests,
  ]);
});

it.each([
  ["an abort", ({ controller }) => controller.abort("Enough"), "Enough"],
  ["leaving the loop", ({ items }) => items.return(), { done: true }],
])("stops reconnecting at %s", async (_, stop, outcome) => {
  const { client, seen } = await serving(
    [breaking(event("1")), () => {}],
    RESUME,
  );
  const controller = new AbortController();
  const items = await api.getEvents(client, { signal: controller.signal });
  await items.next();
  const next = items.next().catch((reason) => reason);
  await expect.poll(() => seen.length).toBe(2);
  await stop({ controller, items });
  expect(await next).toEqual(outcome);
  await seen[1].closed;
  expect(getEventListeners(controller.signal, "abort")).toEqual([]);
});
