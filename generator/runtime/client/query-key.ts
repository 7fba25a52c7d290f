import { isRefusal } from "./call-error.js";
import { copyHeaders } from "../wire/headers.js";
import type { Draft, Scheme } from "./operation.js";
import { MASK } from "./secrets.js";

const MAX_CAUSES = 5;

/** One `name=value` of a query within a header, with the `&` after it. */
const QUERY_PAIR = /(?<=[?&])[^?&#>\s]+&?/g;

/** A `?` or `&` with no pair after it. */
const DANGLING_SEPARATOR = /[?&](?=[#>]|$)/g;

/** A copy of an error and its causes, with `hide` applied. Other members are left out, as they may hold the URL. */
function scrubbed(
  error: unknown,
  hide: (text: string) => string,
  depth = 0,
): unknown {
  if (!(error instanceof Error)) return hide(String(error));
  const { name, message, cause, code } = error as Error & { code?: unknown };
  return Object.assign(
    new Error(hide(message)),
    { name },
    typeof code === "string" && { code },
    cause !== undefined &&
      depth < MAX_CAUSES && { cause: scrubbed(cause, hide, depth + 1) },
  );
}

/** Takes the key out of the URLs in headers such as `Location` and `Link`, which may lead to another origin. */
function withoutEcho(headers: Headers, key: string, secret: string): Headers {
  return copyHeaders(headers, (value) => {
    const rest = value.replace(QUERY_PAIR, (pair) =>
      new URLSearchParams(pair).get(key) === secret ? "" : pair,
    );
    return rest === value ? value : rest.replace(DANGLING_SEPARATOR, "");
  });
}

/** The key is added hop by hop, and only for the API's own origin. */
export function inQuery(request: Draft, secret: string, { key }: Scheme): void {
  const { send } = request;
  // A URL encodes `'` in its query, though `encodeURIComponent` does not.
  const encoded = encodeURIComponent(secret).replaceAll("'", "%27");
  const pair = `${encodeURIComponent(key)}=${encoded}`;
  const hide = (text: string): string =>
    text.replaceAll(encoded, MASK).replaceAll(secret, MASK);
  request.secrets.push(encoded, secret);
  request.send = async (hop, attempt) => {
    const url = new URL(hop.url);
    if (hop.isTrusted && !url.searchParams.has(key)) {
      url.search = url.search ? `${url.search}&${pair}` : pair;
    }
    try {
      const reply = await send({ ...hop, url }, attempt);
      return { ...reply, headers: withoutEcho(reply.headers, key, secret) };
    } catch (error) {
      throw isRefusal(error) ? error : scrubbed(error, hide);
    }
  };
}
