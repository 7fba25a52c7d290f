import { refuse } from "../call-error.js";
import { entriesOf, own } from "../../wire/members.js";
import type { Draft, Scheme, Step, Style } from "../operation.js";
import { addHeader } from "./request.js";
import { pairsOf } from "./styles.js";

/** A name that is safe to send as it is. Servers do not decode the names of cookies. */
const PLAIN_NAME = /^[\w!#$*+.^`|~:[\]-]+$/;

function addCookies(request: Draft, text: string): void {
  const earlier =
    request.headers.get("cookie") ??
    entriesOf(request.client.headers).find(
      ([name]) => name.toLowerCase() === "cookie",
    )?.[1];
  request.headers.delete("cookie");
  addHeader(request, "cookie", earlier ? `${earlier}; ${text}` : text);
}

/** Text that is sent as it is, and so must not begin another cookie. */
function verbatim(text: string, ...path: string[]): string {
  return text.includes(";") ? refuse("no semicolon", ...path) : text;
}

/** The `form` style, which is percent-encoded. */
export function formCookie({ explode = true } = {}): Style {
  return (name, value, encode) =>
    pairsOf(name, value, encode, explode).join("; ");
}

/** The `cookie` style, which is not. */
export function plainCookie({ explode = true } = {}): Style {
  return (name, value) =>
    formCookie({ explode })(name, value, (text) =>
      verbatim(text, "cookies", name),
    );
}

export function cookies(styles?: Readonly<Record<string, Style>>): Step {
  return (request) => {
    for (const [name, value] of entriesOf(request.options.cookies)) {
      const style = (own(styles, name) as Style | undefined) ?? formCookie();
      const text = style(name, value, (part) =>
        part === name && PLAIN_NAME.test(name)
          ? name
          : encodeURIComponent(part),
      );
      if (text) addCookies(request, text);
    }
  };
}

export function inCookie(request: Draft, secret: string, scheme: Scheme): void {
  request.secrets.push(secret);
  addCookies(request, `${scheme.key}=${verbatim(secret, "auth", scheme.name)}`);
}
