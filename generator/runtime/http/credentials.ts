import { refuse } from "./call-error.js";
import type { Login } from "./call-types.js";
import type { Authorize, Draft, Scheme } from "./operation.js";
import { addHeader, own } from "./request.js";

export function secretOf(request: Draft, scheme: Scheme): unknown {
  const given = own(request.client.auth, scheme.name);
  return typeof given === "function" ? given() : given;
}

/** With no credential the call is still sent: a cookie or middleware may stand in for one. */
export function withScheme(scheme: Scheme): Authorize {
  return async (request) => {
    const secret = await secretOf(request, scheme);
    if (secret) scheme.write(request, secret as never, scheme);
  };
}

export function inHeader(request: Draft, secret: string, scheme: Scheme): void {
  request.secrets.push(secret);
  addHeader(request, scheme.key, secret);
}

export function asToken(request: Draft, secret: string, scheme: Scheme): void {
  request.secrets.push(secret);
  addHeader(request, scheme.key, `${scheme.prefix} ${secret}`);
}

/** A string is `username:password`, or that text already in base64. */
export function asBasic(
  request: Draft,
  login: Login | string,
  scheme: Scheme,
): void {
  if (typeof login !== "string" && login.username.includes(":")) {
    refuse("a user name without a colon", "auth", scheme.name);
  }
  const text =
    typeof login === "string" ? login : `${login.username}:${login.password}`;
  const encoded = text.includes(":")
    ? btoa(String.fromCharCode(...new TextEncoder().encode(text)))
    : text;
  request.secrets.push(encoded, text.slice(text.indexOf(":") + 1));
  addHeader(request, scheme.key, `Basic ${encoded}`);
}
