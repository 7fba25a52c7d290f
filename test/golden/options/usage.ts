import * as api from "./output/index.js";

const event: api.Event = {
  id: 9007199254740993n,
  at: new Date(0),
  state: "postponed",
};
const echo = api.createClient({
  baseUrl: "http://127.0.0.1",
  fetch: async (url, init) =>
    new Response(await new Request(url, init).text(), {
      headers: { "content-type": "application/json" },
    }),
});

export const accepted = [api.isEvent(event)];
export const rejected = [
  api.isEvent({ ...event, id: 1 }),
  api.isEvent({ ...event, at: new Date(NaN) }),
  api.isEvent({ ...event, host: "nobody" }),
];
const held = { ...event, state: "held" };
export const pairs = async () => [
  [await api.putEvent(echo, { body: held }), held],
  // An open enum takes a new value from the server, and never sends one.
  [
    await api.putEvent(echo, { body: event }).catch(({ kind }) => kind),
    "invalid-request",
  ],
];
