import type { Draft, Scheme } from "./operation.js";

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
      depth < 5 && { cause: scrubbed(cause, hide, depth + 1) },
  );
}

/** A response whose `Location` and `Link` do not repeat the key: they may lead elsewhere, and errors show them. */
function withoutEcho(
  response: Response,
  key: string,
  secret: string,
): Response {
  const headers = new Headers(response.headers);
  let isEchoed = false;
  response.headers.forEach((value, name) => {
    const rest = value.replace(/(?<=[?&])[^?&#>\s]+&?/g, (pair) =>
      new URLSearchParams(pair).get(key) === secret ? "" : pair,
    );
    if (rest === value) return;
    isEchoed = true;
    headers.set(name, rest.replace(/[?&](?=[#>]|$)/g, ""));
  });
  return isEchoed
    ? new Response(response.body, { status: response.status, headers })
    : response;
}

/** The key is added hop by hop, and only for the API's own origin. */
export function inQuery(request: Draft, secret: string, { key }: Scheme): void {
  const { send } = request;
  const encoded = encodeURIComponent(secret).replaceAll("'", "%27");
  const hide = (text: string): string =>
    text.replaceAll(encoded, "***").replaceAll(secret, "***");
  request.secrets.push(encoded, secret);
  request.send = async (url, init, trusted) => {
    const target = new URL(url);
    if (trusted && !url.searchParams.has(key)) {
      target.search += `${url.search && "&"}${encodeURIComponent(key)}=${encoded}`;
    }
    try {
      return withoutEcho(await send(target, init, trusted), key, secret);
    } catch (error) {
      throw scrubbed(error, hide);
    }
  };
}
