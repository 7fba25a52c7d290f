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

/** The key is added hop by hop, because URLs end up in errors and in the `Location` of a redirect. */
export function inQuery(request: Draft, secret: string, scheme: Scheme): void {
  const { send } = request;
  const encoded = encodeURIComponent(secret);
  const pair = `${encodeURIComponent(scheme.key)}=${encoded}`;
  const forms = [encoded.replaceAll("'", "%27"), encoded, secret];
  const hide = (text: string): string =>
    forms.reduce((rest, form) => rest.replaceAll(form, "***"), text);
  request.secrets.push(...forms);
  request.send = async (url, init, trusted) => {
    const target = new URL(url);
    const pairs = target.search
      .slice(1)
      .split("&")
      .filter(
        (text) => text && new URLSearchParams(text).get(scheme.key) !== secret,
      );
    const isGiven = new URLSearchParams(pairs.join("&")).has(scheme.key);
    if (trusted && !isGiven) pairs.push(pair);
    target.search = pairs.join("&");
    try {
      return await send(target, init, trusted);
    } catch (error) {
      throw scrubbed(error, hide);
    }
  };
}
