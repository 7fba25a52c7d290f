import { refuse } from "./call-error.js";
import type { Login } from "./call-types.js";
import type { Draft, Scheme } from "./operation.js";
import { addHeader } from "./request.js";

export function inHeader(request: Draft, secret: string, scheme: Scheme): void {
  addHeader(request, scheme.key, secret);
}

export function asToken(request: Draft, secret: string, scheme: Scheme): void {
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
  addHeader(request, scheme.key, `Basic ${encoded}`);
}
