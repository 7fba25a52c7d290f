import { getEventListeners } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { connect, REX, send, shop, watchTimers } from "./support.js";

const { api } = await shop();
const CALLS = 10_000;
const AT_ONCE = 100;
const JSON_TYPE = { "content-type": "application/json" };
const caller = new AbortController();

/** What the server does, and how the call must end. */
const FAULTS = {
  dropped: [(response) => response.destroy(), "network"],
  cut: [
    (response) =>
      response.writeHead(200, JSON_TYPE).write("{", () => response.destroy()),
    "network",
  ],
  silent: [() => {}, "timeout", { timeoutMs: 50 }],
  stalled: [
    (response) => response.writeHead(200, JSON_TYPE).write("{"),
    "timeout",
    { timeoutMs: 50 },
  ],
  endless: [
    (response) => response.writeHead(200, JSON_TYPE).write("[".repeat(2000)),
    "invalid-response",
  ],
  wrong: [
    (response) => send(response, 200, { name: 1 }),
    "invalid-response",
    { drift: "reject" },
  ],
  missing: [(response) => send(response, 404, { id: "1" }), "api"],
  proxy: [(response) => send(response, 502, "<h1>Down</h1>"), "http"],
  throttled: [
    (response) => send(response, 429, { title: "Wait" }),
    "api",
    { retries: 1 },
  ],
  moved: [
    (response) =>
      response.writeHead(302, { location: "fine" }).write("endless"),
    "ok",
  ],
};
const FINE = [(response) => send(response, 200, REX), "ok"];

it("settles 10,000 calls with faults, and leaves nothing behind", async () => {
  const { client, seen } = await connect(
    api,
    (response, { url }) => (FAULTS[url.split("/").at(-1)] ?? FINE)[0](response),
    { maxResponseBytes: 1000, auth: { token: async () => "token" } },
  );
  const warnings = [];
  const warn = (warning) => warnings.push(warning);
  process.on("warning", warn);
  onTestFinished(() => void process.off("warning", warn));
  const timers = watchTimers();
  const names = Object.keys(FAULTS);
  const surprises = [];
  let [begun, settled, mostTimers] = [0, 0, 0];

  async function work() {
    while (begun < CALLS) {
      const id = names[begun++ % (names.length * 5)] ?? "fine";
      const [, expected, options] = FAULTS[id] ?? FINE;
      const result = await api
        .getPet(client, { path: { id }, signal: caller.signal, ...options })
        .result();
      const outcome = result.ok ? "ok" : result.error.kind;
      if (outcome !== expected) surprises.push([id, result]);
      mostTimers = Math.max(mostTimers, timers.size);
      settled++;
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await Promise.all(seen.map(({ closed }) => closed));
  expect([settled, surprises, warnings]).toEqual([CALLS, [], []]);
  expect(mostTimers).toBeGreaterThan(0);
  expect([timers.size, getEventListeners(caller.signal, "abort")]).toEqual([
    0,
    [],
  ]);
});
