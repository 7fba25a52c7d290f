import { copyHeaders } from "../wire/headers.js";
import type { Draft, Scheme } from "./operation.js";

/** One `name=value` of a query within a header, with the `&` after it. */
const QUERY_PAIR = /(?<=[?&])[^?&#>\s]+&?/g;

/** A `?` or `&` with no pair after it. */
const DANGLING_SEPARATOR = /[?&](?=[#>]|$)/g;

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
  request.secrets.push(secret);
  request.send = async (hop, attempt) => {
    const url = new URL(hop.url);
    if (hop.isTrusted && !url.searchParams.has(key)) {
      url.search = url.search ? `${url.search}&${pair}` : pair;
    }
    const reply = await send({ ...hop, url }, attempt);
    return { ...reply, headers: withoutEcho(reply.headers, key, secret) };
  };
}
