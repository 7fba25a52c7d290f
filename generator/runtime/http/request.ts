import { refuse } from "./call-error.js";
import type { Client, Input } from "./call-types.js";
import type { Draft, Operation } from "./operation.js";
import { isHttp, senderOf } from "./transport.js";

/** The members that have a value. */
export function entriesOf(holder: object | undefined): [string, unknown][] {
  return Object.entries(holder ?? {}).filter(([, value]) => value != null);
}

/** A member that is not inherited, as `constructor` would be. */
export function own(holder: object | undefined, name: string): unknown {
  return entriesOf(holder).find(([key]) => key === name)?.[1];
}

/** A scalar or a list, as text. */
function textsOf(value: unknown): string[] {
  return entriesOf([value].flat()).map(([, item]) =>
    item instanceof Date ? item.toISOString() : `${item}`,
  );
}

/** Sets a header unless it is set already. */
export function addHeader(request: Draft, name: string, value: string): void {
  // `Headers` would quote the value in its error, and the value may be a credential.
  if (/[^\t -~\x80-\xff]/.test(value)) {
    refuse("one line of Latin-1", "headers", name);
  }
  // A credential may also be given as a plain header, after a word such as `Bearer`.
  if (/authoriz|api.?key|token|secret/i.test(name))
    request.secrets.push(value.replace(/.* /, ""));
  if (!request.headers.has(name)) request.headers.set(name, value);
}

function urlOf(client: Client, options: Input, operation: Operation): URL {
  const path = operation.path.replace(/{(.+?)}/g, (_, name: string) => {
    const value = own(options.path, name);
    const text =
      operation.styles?.[`path.${name}`]?.(name, value, encodeURIComponent) ??
      textsOf(value).map(encodeURIComponent).join();
    // A URL drops such a segment, and the call would reach another endpoint.
    if (/^\.?\.?$/.test(text)) refuse("a value, not . or ..", "path", name);
    return text;
  });
  const query = entriesOf(options.query).flatMap(
    ([name, value]) =>
      operation.styles?.[`query.${name}`]?.(name, value, encodeURIComponent) ??
      textsOf(value).map(
        (text) => `${encodeURIComponent(name)}=${encodeURIComponent(text)}`,
      ),
  );
  try {
    const url = new URL(
      (client.baseUrl ?? client.serverUrl)!.replace(/\/*(?=\?|$)/, () => path),
      (globalThis as { location?: { href: string } }).location?.href,
    );
    url.search = [url.search, ...query].filter(Boolean).join("&");
    if (isHttp(url)) return url;
  } catch {
    // The parser's error quotes the URL, which may hold a password.
  }
  return refuse("a known server or an http(s) baseUrl");
}

/** All of a request but its credentials and default headers. It is written once, so every attempt sends the same. */
export async function draftOf(
  client: Client,
  options: Input,
  operation: Operation,
): Promise<Draft> {
  const url = urlOf(client, options, operation);
  const request: Draft = {
    client,
    options,
    origin: url.origin,
    headers: new Headers(),
    url,
    secrets: [],
    send: senderOf(client),
    // Spread last: engines are slow to add members to a copy.
    ...operation,
  };
  for (const [name, value] of entriesOf({
    accept: options.accept,
    ...options.headers,
  })) {
    addHeader(
      request,
      name,
      operation.styles?.[`headers.${name}`]?.(name, value, String) ??
        textsOf(value).join(),
    );
  }
  for (const step of operation.request ?? []) step(request);
  return request;
}

/** A copy for one attempt, with fresh credentials and the default headers. */
export async function completed(draft: Draft): Promise<Draft> {
  const request = { ...draft, headers: new Headers(draft.headers) };
  await draft.auth?.(request);
  for (const [name, value] of entriesOf(draft.client.headers)) {
    addHeader(request, name, value as string);
  }
  addHeader(request, "accept", draft.accept ?? "application/json");
  return request;
}
