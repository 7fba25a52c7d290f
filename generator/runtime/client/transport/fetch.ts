import { bodySource } from "./byte-source.js";
import type { AttemptContext } from "../call-types.js";
import { copyHeaders } from "../../wire/headers.js";
import type { Attempt, Hop, Reply } from "../operation.js";
import { noteHead } from "../request/sent-secrets.js";

/** The member of `init` that names the operation, for a mock `fetch`. A real one ignores it. */
export const OPERATION_NAME = /* @__PURE__ */ Symbol.for("wireproof.operation");

/** What middleware can set on a `Request`, beside its URL, method, headers and body. */
const REQUEST_SETTINGS = [
  "cache",
  "credentials",
  "integrity",
  "keepalive",
  "mode",
  "referrer",
  "referrerPolicy",
] as const;

type Next = (request: Request) => Promise<Response>;

export function contextOf({ operation, number }: Attempt): AttemptContext {
  return { operation: operation.name, path: operation.path, attempt: number };
}

/** A response that is handed over outlives its attempt, and the call's signal must still end it. */
function signalOf({ signal, options, handover }: Attempt): AbortSignal {
  // React Native cannot join signals.
  return handover.isWanted && options.signal && "any" in AbortSignal
    ? AbortSignal.any([signal, options.signal])
    : signal;
}

/** The options of `fetch` that do not describe the message itself. */
function settingsOf(hop: Hop, request: Attempt): RequestInit {
  return {
    ...request.client.init,
    ...request.options.init,
    ...hop.init,
    signal: signalOf(request),
    [OPERATION_NAME]: request.operation.name,
  } as RequestInit;
}

function messageOf(
  { method, headers }: Hop | Request,
  body: RequestInit["body"],
): RequestInit {
  // `fetch` takes a stream only with `duplex`.
  const content = body === undefined ? { body } : { body, duplex: "half" };
  return { method, headers, ...content } as RequestInit;
}

/** The body of the request that came out of the middleware, which is `sent` unless a layer built another. */
async function bodyOf(
  changed: Request,
  isRebuilt: boolean,
  sent: Hop["body"],
): Promise<RequestInit["body"]> {
  if (changed.body === null || ["GET", "HEAD"].includes(changed.method)) {
    return undefined;
  }
  const isStream = typeof sent === "object" && "getReader" in sent;
  if (isStream) return changed.body;
  return isRebuilt ? changed.arrayBuffer() : sent;
}

/** Calls `fetch`, and notes a redirect that it has followed by itself, as in a browser or React Native. */
async function callFetch(
  request: Attempt,
  input: string | Request,
  init: RequestInit,
): Promise<Response> {
  const { fetch: send = fetch } = request.client;
  const url = typeof input === "string" ? input : input.url;
  noteHead(request, url, init.headers as Headers);
  const response = await send(input, init);
  // A `fetch` that is built on `XMLHttpRequest` has no `redirected`, and tells only where it ended.
  const { redirected = response.url !== url } = response as Partial<Response>;
  if (redirected && response.url) request.redirectedTo = response.url;
  return response;
}

function throughMiddleware(hop: Hop, request: Attempt): Promise<Response> {
  const { fetch: send = fetch, middleware = [] } = request.client;
  const settings = settingsOf(hop, request);
  const first = new Request(hop.url, {
    ...settings,
    ...messageOf(hop, hop.body),
  });

  const last: Next = async (changed) => {
    const isRebuilt = changed !== first;
    request.lastHop = { ...hop, headers: changed.headers };
    if (isRebuilt && send === globalThis.fetch) {
      return callFetch(request, changed, {
        ...settings,
        ...messageOf(changed, undefined),
      });
    }
    // A library's `fetch` does not know the global `Request`, so it gets the parts.
    const changes = REQUEST_SETTINGS.filter(
      (name) => changed[name] !== first[name],
    ).map((name) => [name, changed[name]]);
    return callFetch(request, changed.url, {
      ...Object.fromEntries(changes),
      ...settings,
      ...messageOf(changed, await bodyOf(changed, isRebuilt, hop.body)),
    });
  };

  const context = contextOf(request);
  const chain = middleware.reduceRight<Next>(
    (next, layer) => (passed) => layer(passed, next, context),
    last,
  );
  return chain(first);
}

/** A library's `fetch` has a class of its own for headers. */
function standardHeaders(headers: Headers): Headers {
  return headers instanceof Headers
    ? headers
    : copyHeaders(headers, (value) => value);
}

export async function sendHop(hop: Hop, request: Attempt): Promise<Reply> {
  const { middleware } = request.client;
  request.lastHop = hop;
  // Middleware may add a credential, so it never sees a request to another origin.
  const response = await (hop.isTrusted && middleware?.length
    ? throughMiddleware(hop, request)
    : callFetch(request, hop.url.href, {
        ...settingsOf(hop, request),
        ...messageOf(hop, hop.body),
      }));
  return {
    status: response.status,
    headers: standardHeaders(response.headers),
    body: bodySource(response),
    response,
  };
}
