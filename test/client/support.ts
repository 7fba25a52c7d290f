import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { onTestFinished, vi } from "vitest";
import { clientFor } from "../support/client.js";

export const REX = { name: "Rex" };
export const PET = { path: { id: "1" } };

export function shop(options = {}) {
  const spec = readFileSync(new URL("shop.yaml", import.meta.url), "utf8");
  return clientFor(spec, options);
}

/**
 * A loopback server for one test. `handle` gets the response, the request and its number from 0.
 * Each entry of `seen` has `closed`, which resolves when its response ends or its connection does.
 */
export async function serve(handle = (response) => send(response, 200, REX)) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const closed = once(response, "close");
    const body = String(Buffer.concat(await request.toArray().catch(() => [])));
    const entry = { method, url, headers, body, closed };
    handle(response, entry, seen.push(entry) - 1);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { baseUrl: `http://127.0.0.1:${server.address().port}`, seen };
}

/** Ends a response. An object is sent as JSON. */
export function send(response, status, body = "", headers = {}) {
  const isJson = body.constructor === Object || Array.isArray(body);
  response.writeHead(status, {
    ...(isJson && { "content-type": "application/json" }),
    ...headers,
  });
  response.end(isJson ? JSON.stringify(body) : body);
}

/** A client of `api` for a new server. It does not retry unless `options` say so. */
export async function connect(api, handle, options = {}) {
  const { baseUrl, seen } = await serve(handle);
  const client = api.createClient({ baseUrl, retries: 0, ...options });
  return { client, seen, baseUrl };
}

/** A client whose `fetch` records each request, and answers with `answer()`. */
export function recording(
  api,
  options = {},
  answer = () => Response.json(REX),
) {
  const sent = [];
  const fetch = async (input, init) => {
    sent.push(new Request(input, init));
    return answer(sent.at(-1));
  };
  const settings = { baseUrl: "http://shop.test", retries: 0, fetch };
  return { client: api.createClient({ ...settings, ...options }), sent };
}

/** The client's timers that have not fired or been cleared. A wait before a retry takes a hundredth of its time. */
export function watchTimers() {
  const live = new Set();
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  vi.stubGlobal("setTimeout", (run, ms, ...rest) => {
    // Only the client passes a promise's own `resolve`.
    if (!/native code/.test(String(run))) return set(run, ms, ...rest);
    const isBackoff = ms >= 250 && ms <= 8000;
    const timer = set(
      () => (live.delete(timer), run()),
      isBackoff ? ms / 100 : ms,
    );
    live.add(timer);
    return timer;
  });
  vi.stubGlobal("clearTimeout", (timer) => (live.delete(timer), clear(timer)));
  onTestFinished(() => void vi.unstubAllGlobals());
  return live;
}

/** The reason that a promise rejects with. */
export function failure(promise) {
  return promise.then(
    (value) =>
      Promise.reject(new Error("The call succeeded", { cause: value })),
    (error) => error,
  );
}

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
