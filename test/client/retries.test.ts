import { getEventListeners } from "node:events";
import {
  afterEach,
  beforeEach,
  describe,
  expect,
  it,
  onTestFinished,
  vi,
} from "vitest";
import {
  connect,
  failure,
  PET,
  recording,
  REX,
  send,
  shop,
  watchTimers,
} from "./support.js";

const { api } = await shop();
const never = () => new Promise(() => {});
const stall = (response) =>
  response.writeHead(200, { "content-type": "application/json" }).write("{");

describe("on a clock", () => {
  beforeEach(() =>
    vi.useFakeTimers({
      toFake: ["setTimeout", "clearTimeout", "Date"],
      now: 0,
    }),
  );
  afterEach(() => vi.useRealTimers());

  /** When each attempt began, and how the call ended. */
  async function attemptsOf(operation, options, answer) {
    const times = [];
    const { client } = recording(api, { retries: undefined }, () => {
      times.push(Date.now());
      return answer();
    });
    const pending = api[operation](client, options).result();
    await vi.runAllTimersAsync();
    return { times, error: (await pending).error };
  }

  const answering = (status, headers) => () =>
    new Response(null, { status, headers });

  it.each([
    [400, 1, 1],
    [408, 3, 1],
    [429, 3, 3],
    [500, 3, 1],
    [501, 1, 1],
    [502, 3, 1],
    [503, 3, 1],
    [504, 3, 1],
  ])(
    "%i takes %i attempts of a GET and %i of a POST",
    async (status, get, post) => {
      expect(
        (await attemptsOf("getPet", PET, answering(status))).times,
      ).toHaveLength(get);
      expect(
        (await attemptsOf("addPet", { body: REX }, answering(status))).times,
      ).toHaveLength(post);
    },
  );

  it("gives each attempt a minute, even where fetch ignores the signal", async () => {
    const { times, error } = await attemptsOf("getPet", PET, never);
    expect([times.length, error.kind]).toEqual([3, "timeout"]);
    expect(times[1]).toBeGreaterThan(60_000);
    expect(
      (await attemptsOf("addPet", { body: REX }, never)).times,
    ).toHaveLength(1);
  });

  it("backs off, up to a limit", async () => {
    const { times } = await attemptsOf(
      "getPet",
      { ...PET, retries: 7 },
      answering(503),
    );
    [250, 500, 1000, 2000, 4000, 4000, 4000].forEach((least, index) => {
      const wait = times[index + 1] - times[index];
      expect(wait).toBeGreaterThanOrEqual(least);
      expect(wait).toBeLessThanOrEqual(2 * least);
    });
  });

  it.each([
    ["3", [0, 3000]],
    ["60", [0, 60_000]],
    ["Thu, 01 Jan 1970 00:00:30 GMT", [0, 30_000]],
    ["Thu Jan  1 00:00:30 1970", [0, 30_000]],
    ["61", [0]],
    ["Thu, 01 Jan 1970 01:00:00 GMT", [0]],
    ["soon", [0, expect.any(Number)]],
  ])("obeys Retry-After: %s", async (after, expected) => {
    vi.stubEnv("TZ", "Asia/Tokyo");
    onTestFinished(() => vi.unstubAllEnvs());
    const { times, error } = await attemptsOf(
      "getPet",
      { ...PET, retries: 1 },
      answering(429, { "retry-after": after }),
    );
    expect([times, error.status]).toEqual([expected, 429]);
  });

  it("does not send a stream twice", async () => {
    const blob = new Blob(["a"]);
    expect(
      (await attemptsOf("putFile", { body: blob }, answering(429))).times,
    ).toHaveLength(3);
    expect(
      (await attemptsOf("putFile", { body: blob.stream() }, answering(429)))
        .times,
    ).toHaveLength(1);
  });

  it("stops waiting at an abort, and leaves no timer", async () => {
    const { client } = recording(
      api,
      { retries: 1 },
      answering(429, { "retry-after": "50" }),
    );
    const controller = new AbortController();
    const pending = failure(
      api.getPet(client, { ...PET, signal: controller.signal }).result(),
    );
    await vi.advanceTimersByTimeAsync(1000);
    controller.abort("Enough");
    expect([await pending, vi.getTimerCount()]).toEqual(["Enough", 0]);
  });

  it.each([
    ["getFile", "application/octet-stream", async (blob) => blob.size],
    [
      "getFeed",
      "application/jsonl",
      async (items) => (await items.next()).value,
    ],
  ])(
    "ends the deadline of %s at the headers",
    async (operation, type, read) => {
      const late = new ReadableStream({
        start: (controller) =>
          void setTimeout(() => {
            controller.enqueue(Buffer.from('{"name":"Rex"}'));
            controller.close();
          }, 600_000),
      });
      const { client } = recording(
        api,
        {},
        () => new Response(late, { headers: { "content-type": type } }),
      );
      const pending = api[operation](client).then(read);
      await vi.runAllTimersAsync();
      expect([14, REX]).toContainEqual(await pending);
    },
  );

  it("can do without a deadline", async () => {
    const slow = () =>
      new Promise((resolve) => setTimeout(resolve, 1e8, Response.json(REX)));
    expect(
      (await attemptsOf("purgePets", { timeoutMs: Infinity }, slow)).error,
    ).toBeUndefined();
  });
});

describe("on a real network", () => {
  it.each([
    ["headers", () => {}],
    ["body", stall],
  ])(
    "times out on stalled %s, and closes the connection",
    async (_, handle) => {
      const { client, seen } = await connect(api, handle, { timeoutMs: 100 });
      const error = await failure(api.getPet(client, PET));
      expect([error.kind, error.cause]).toEqual(["timeout", expect.any(Error)]);
      await seen[0]?.closed;
    },
  );

  it("recovers from a drop before the headers, a drop in the body and a throttle", async () => {
    const steps = [
      (response) => response.destroy(),
      (response) => response.write("{", () => response.destroy()),
      (response) => send(response, 429, "", { "retry-after": "0" }),
      (response) => send(response, 200, REX),
    ];
    const { client } = await connect(
      api,
      (response, _, index) => steps[index](response),
      { retries: 3 },
    );
    const timers = watchTimers();
    expect(await api.getPet(client, PET)).toEqual(REX);
    expect(timers.size).toBe(0);
  });

  it("aborts with the signal's reason, before or during a call", async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const reason = new Error("Gone");
    const { client, seen } = await connect(
      api,
      () => controller.abort(reason),
      { retries: 2 },
    );
    expect(await failure(api.getPet(client, { ...PET, signal }))).toBe(reason);
    expect(await failure(api.getPet(client, { ...PET, signal }).result())).toBe(
      reason,
    );
    await seen[0].closed;
    expect([seen.length, getEventListeners(signal, "abort")]).toEqual([1, []]);
  });
});

describe("a deadline also covers", () => {
  it("middleware that hangs", async () => {
    const { client } = recording(api, { timeoutMs: 5, middleware: [never] });
    expect((await failure(api.getPet(client, PET))).kind).toBe("timeout");
  });

  it("a credential, and nothing is sent when it comes late", async () => {
    let give;
    const token = () => new Promise((resolve) => (give = resolve));
    const { client, sent } = recording(api, { timeoutMs: 5, auth: { token } });
    expect((await failure(api.addPet(client, { body: REX }))).kind).toBe(
      "timeout",
    );
    give("late");
    await new Promise(setImmediate);
    expect(sent).toEqual([]);
  });

  it.each([0, 40])(
    "a fetch that ignores the signal and answers after %i ms",
    async (delay) => {
      let cancel;
      const cancelled = new Promise((resolve) => (cancel = resolve));
      const response = new Response(new ReadableStream({ cancel }));
      const answer = () =>
        new Promise((resolve) => setTimeout(resolve, delay, response));
      const { client } = recording(api, { timeoutMs: 20 }, answer);
      expect((await failure(api.getPet(client, PET))).kind).toBe("timeout");
      await cancelled;
    },
  );
});
