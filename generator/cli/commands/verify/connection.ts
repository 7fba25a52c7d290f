// All that verify sends passes through here, which keeps to the methods, the URL, the rate and the count that were given.
import { setTimeout as delay } from "node:timers/promises";
import type { Client } from "../../../runtime/client/call-types.js";
import { maskBody } from "../../../runtime/client/secrets.js";
import { MAX_RETRY_AFTER_MS } from "../../../runtime/client/transport/retry.js";

/** The name that a credential is sent under, and the environment variable that holds it. */
export type Credential = readonly [name: string, variable: string];

export interface Target {
  /** With no slash at its end. */
  readonly url: string;
  readonly headers: readonly Credential[];
  readonly query: readonly Credential[];
  readonly write?: boolean;
  /** Requests in a second. */
  readonly rate: number;
  readonly maxRequests: number;
  /** In seconds. */
  readonly timeout: number;
}

/** Ends the run. What was found until then is still reported. */
export class Stop extends Error {}
export class ServerDown extends Stop {}
/** A request that was not sent. */
export class Withheld extends Error {}

const SECOND = 1000;
/** How many requests in a row may get a 429, or no answer. */
const PATIENCE = { throttled: 5, silent: 3 };
/** By these, some servers take a GET for another method. */
const METHOD_OVERRIDE = /^(_method|x-(http-)?method(-override)?)$/i;

export function isRead(method: string): boolean {
  return method === "GET" || method === "HEAD";
}

function valuesOf(credentials: readonly Credential[]): [string, string][] {
  return credentials.map(([name, variable]) => [
    name,
    process.env[variable]!.trim(),
  ]);
}

export class Connection {
  readonly target: Target;
  sent = 0;
  hasAnswered = false;
  /** Why the latest request that got no answer got none. */
  lastSilence: string | undefined;
  #intervalMs: number;
  #nextAt = 0;
  #throttled = 0;
  #silent = 0;

  constructor(target: Target) {
    this.target = target;
    this.#intervalMs = SECOND / target.rate;
  }

  get hasCredentials(): boolean {
    return this.target.headers.length + this.target.query.length > 0;
  }

  client(isAnonymous: boolean): Client {
    const { url, headers, query, timeout } = this.target;
    const search = new URLSearchParams(valuesOf(query));
    return {
      serverUrl: undefined,
      baseUrl: isAnonymous ? url : `${url}?${search}`,
      headers: isAnonymous ? {} : Object.fromEntries(valuesOf(headers)),
      retries: 0,
      timeoutMs: timeout * SECOND,
      init: { redirect: "manual" },
      fetch: (input, init) => this.#send(new URL(input as string), init),
    };
  }

  /** The text without any credential, in case a server has echoed one. */
  masked(text: string): string {
    const values = valuesOf([...this.target.headers, ...this.target.query]);
    // `Bearer x` and `session=x` hold the secret `x`.
    const secrets = values.flatMap(([, value]) =>
      value
        .split(";")
        .map((part) => part.trim().replace(/^[\w-]+[ =](?=[^=])/, "")),
    );
    return maskBody(text, secrets);
  }

  /** Waits until one more request may be sent. */
  async turn(): Promise<void> {
    if (this.sent >= this.target.maxRequests)
      throw new Stop(
        `it has sent ${this.sent} requests, the limit of --max-requests`,
      );
    while (performance.now() < this.#nextAt)
      await delay(this.#nextAt - performance.now());
  }

  /** After a 429: waits as long as was asked, and halves the rate for the rest of the run. */
  slowDown(askedMs: number): void {
    if (askedMs > MAX_RETRY_AFTER_MS)
      throw new Stop(
        "the server answered 429, and asks for a wait of over a minute",
      );
    if (++this.#throttled >= PATIENCE.throttled)
      throw new Stop("the server keeps answering 429");
    this.#intervalMs *= 2;
    const waitMs = Math.max(
      askedMs || SECOND * this.#throttled,
      this.#intervalMs,
    );
    this.#nextAt = performance.now() + waitMs;
  }

  /** One operation may hang or crash, and the server still be up. */
  noteSilence(cause: string): void {
    this.lastSilence = cause;
    if (++this.#silent < PATIENCE.silent) return;
    throw new ServerDown(`the server has stopped answering (${cause})`);
  }

  async #send(url: URL, init: RequestInit): Promise<Response> {
    const { write, url: base } = this.target;
    if (!`${url.origin}${url.pathname}/`.startsWith(`${base}/`))
      throw new Withheld("its path leads out of --url");
    const names = [
      ...url.searchParams.keys(),
      ...new Headers(init.headers).keys(),
    ];
    const overrides = names.some((name) => METHOD_OVERRIDE.test(name));
    if (!write && (overrides || !isRead(init.method!)))
      throw new Withheld("it needs --write");
    if (overrides) throw new Withheld("it may stand for any method");
    this.sent++;
    this.#nextAt = performance.now() + this.#intervalMs;
    const response = await fetch(url, { ...init, redirect: "manual" });
    this.hasAnswered = true;
    this.#silent = 0;
    if (response.status !== 429) this.#throttled = 0;
    return response;
  }
}
