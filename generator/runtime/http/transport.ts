import type { Client } from "./call-types.js";
import type { Draft, Send } from "./operation.js";

const MAX_REDIRECTS = 20;

/** Whether a URL is HTTP or HTTPS, with no user name or password. */
export function isHttp(url: URL): boolean {
  return /^https?:\/\/[^/@]+\//.test(url.href);
}

/** Frees the connection behind a body, whatever state it is in. */
export function close(
  body: { cancel(): Promise<void> } | null | undefined,
): void {
  body?.cancel().catch(() => {});
}

export function senderOf({ fetch: send = fetch, middleware }: Client): Send {
  // Middleware may add a credential, so it never sees a request to another origin.
  return (url, init, trusted) =>
    trusted && middleware
      ? middleware.reduceRight<(request: Request) => Promise<Response>>(
          (next, layer) => (request) => layer(request, next),
          // These two are said again for a layer that builds a request of its own.
          (request) =>
            send(request, { signal: init.signal!, redirect: init.redirect! }),
        )(new Request(url, init))
      : send(url.href, init);
}

let redirect: "manual" | "follow" | undefined;

/** Follows redirects by the rules of Fetch, but takes only harmless headers to another origin. */
export async function follow(
  request: Draft,
  signal: AbortSignal,
): Promise<Response> {
  let { url, method, headers } = request;
  // Only browsers drop this header. They also hide a redirect's target, so they must follow it themselves.
  redirect ??= new Request(url, {
    headers: { cookie: "a" },
  }).headers.has("cookie")
    ? "manual"
    : "follow";
  let trusted = true;
  for (let hops = 0; ; hops++) {
    signal.throwIfAborted();
    trusted &&= url.origin === request.origin;
    if (!trusted) {
      headers = new Headers(
        [...headers].filter(([name]) =>
          /^(accept|content-type|range)$/.test(name),
        ),
      );
    }
    const response = await request.send(
      url,
      { method, headers, signal, redirect },
      trusted,
    );
    const { status } = response;
    const location = response.headers.get("location");
    if (!location || !/30[12378]/.test(`${status}`)) return response;
    if (
      status === 303 ? method !== "HEAD" : status < 303 && method === "POST"
    ) {
      method = "GET";
    }
    url = new URL(location, url);
    if (
      hops === MAX_REDIRECTS ||
      (request.once && method === request.method) ||
      !isHttp(url)
    ) {
      return response;
    }
    close(response.body);
  }
}
