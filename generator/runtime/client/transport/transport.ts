import { decodeUtf8 } from "../../wire/header-values.js";
import { copyHeaders } from "../../wire/headers.js";
import type { Attempt, Draft, Hop, Reply } from "../operation.js";
import { isHandedOver } from "../response/statuses.js";
import { throwIfAborted } from "./timers.js";

export const UNAUTHORIZED = 401;

const MAX_REDIRECTS = 20;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** The headers that describe a body, and go where it goes. */
export const BODY_HEADER =
  /^content-(?:digest|disposition|encoding|language|length|md5|range|type)$/;

/** The headers that make a request depend on the state of its target. */
export const CONDITION_HEADER =
  /^if-(?:match|none-match|modified-since|unmodified-since|range)$/;

/** The headers that choose an answer, or a part of it. */
const CHOICE_HEADER =
  /^(?:accept(?:-encoding|-language)?|cache-control|last-event-id|prefer|range)$/;

const NON_ASCII_BYTES = /[\x80-\xff]+/g;

/** Whether a URL is HTTP or HTTPS, with no user name or password. */
export function isHttp(url: URL): boolean {
  const hasLogin = url.username !== "" || url.password !== "";
  return ["http:", "https:"].includes(url.protocol) && !hasLogin;
}

/** `undefined` for what is not a URL. The parser's own error would quote it, and it may hold a password. */
export function parseUrl(text: string, base?: URL | string): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

/** The URL that a header such as `Location` names; `undefined` where no request can be sent to it. */
export function resolveLocation(text: string, base?: URL): URL | undefined {
  const url = parseUrl(text.replace(NON_ASCII_BYTES, decodeUtf8), base);
  return url && isHttp(url) ? url : undefined;
}

let isBrowser: boolean | undefined;

/** Browsers hide a redirect's target from scripts, so they must follow it themselves. */
function hidesRedirects(url: URL): boolean {
  // Only browsers drop this header.
  isBrowser ??= !new Request(url, { headers: { cookie: "a" } }).headers.has(
    "cookie",
  );
  return isBrowser;
}

/** What the caller's `init` says of redirects. */
export function askedRedirect({
  client,
  options,
}: Draft): RequestInit["redirect"] {
  return options.init?.redirect ?? client.init?.redirect;
}

/** Whether the request would ask for something else without this header. */
function isOfMeaning(name: string, { write }: Attempt): boolean {
  return (
    CONDITION_HEADER.test(name) ||
    CHOICE_HEADER.test(name) ||
    (write?.isKey(name) ?? false)
  );
}

/** Once a hop has left the API's origin, it keeps only the headers that are known to be no credential. */
function guarded(hop: Hop, request: Attempt): Hop {
  if (hop.isTrusted && hop.url.origin === request.origin) return hop;
  const headers = copyHeaders(hop.headers, (value, name) =>
    BODY_HEADER.test(name) || isOfMeaning(name, request) ? value : undefined,
  );
  // Middleware does not run again, so what it has added is carried over. A body that it has changed is not.
  if (request.lastHop?.method === hop.method) {
    request.lastHop.headers.forEach((value, name) => {
      if (isOfMeaning(name, request)) headers.set(name, value);
    });
  }
  return { ...hop, headers, isTrusted: false };
}

/** The hop that a reply asks for; `undefined` where there is none, or it cannot be sent. */
function nextHop(hop: Hop, reply: Reply, request: Draft): Hop | undefined {
  if (!REDIRECT_STATUSES.includes(reply.status)) return undefined;
  const location = reply.headers.get("location");
  const url = location && resolveLocation(location, hop.url);
  if (!url) return undefined;
  const next = { ...hop, url };
  return request.redirected ? request.redirected(next, reply.status) : next;
}

/** Whether the answer is from another origin than the API's, which is given no credential. */
export function hasLeftOrigin({
  lastHop,
  redirectedTo,
  origin,
}: Attempt): boolean {
  if (redirectedTo) return parseUrl(redirectedTo)?.origin !== origin;
  return lastHop?.isTrusted === false;
}

/** Sends an attempt and follows its redirects. `fetch` would take an API key along to another origin. */
export async function follow(request: Attempt): Promise<Reply> {
  const { url, headers, body, operation } = request;
  const mode = askedRedirect(request) ?? "follow";
  const followsHere = mode === "follow" && !hidesRedirects(url);
  let hop: Hop = {
    url,
    method: operation.method,
    headers,
    body,
    isTrusted: true,
    init: { redirect: followsHere ? "manual" : mode },
  };
  for (let redirects = 0; ; redirects++) {
    throwIfAborted(request.signal);
    hop = guarded(hop, request);
    const reply = await request.send(hop, request);
    if (hop.isTrusted && isHandedOver(request, reply.status)) return reply;
    const mayFollow = mode === "follow" && redirects < MAX_REDIRECTS;
    const next = mayFollow && nextHop(hop, reply, request);
    if (!next) return reply;
    reply.body.close();
    hop = next;
  }
}
