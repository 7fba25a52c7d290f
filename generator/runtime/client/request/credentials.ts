import { refuse } from "../call-error.js";
import type { Client, CredentialContext, Login } from "../call-types.js";
import { own } from "../../wire/members.js";
import type { Attempt, Authorize, Draft, Scheme } from "../operation.js";
import { replay } from "../transport/replay.js";
import { addHeader, utf8Bytes } from "./request.js";

/** What a credential function gets. `caller` lets the client's own functions send requests as the call would. */
export interface CallerContext extends CredentialContext<unknown> {
  readonly caller: { readonly request: Attempt; readonly scheme: Scheme };
}

/** A header of the call is sent in place of the credential, so a 401 would not be about that. */
function isRenewable({ client, headers }: Attempt, scheme: Scheme): boolean {
  const isFunction = typeof own(client.auth, scheme.name) === "function";
  return isFunction && !headers.has(scheme.key);
}

/** Who made each call, where that is known. */
const callUsers = new WeakMap<Draft["credentials"], unknown>();

/** Who is logged in: by `cacheScope`, or else by a credential that is a JWT. */
function userOf({ cacheScope }: Client, secret: unknown): unknown {
  if (typeof cacheScope === "function") return cacheScope();
  const claims = String(secret).split(".")[1];
  // To throw at every plain token would be slow.
  if (!claims) return undefined;
  try {
    return JSON.parse(atob(claims.replaceAll("-", "+").replaceAll("_", "/")))
      .sub;
  } catch {
    return undefined;
  }
}

/** The value in the client's `auth`, or what its function has given for this call. */
export async function secretOf(
  request: Attempt,
  scheme: Scheme,
): Promise<unknown> {
  const credential = own(request.client.auth, scheme.name);
  if (typeof credential !== "function") return credential;
  // Also where it gives nothing now, since a login may be done by the time of the 401.
  if (isRenewable(request, scheme)) request.replay = replay;
  const { credentials } = request;
  if (credentials.has(scheme)) return credentials.get(scheme);
  const rejected = request.rejected?.get(scheme.name);
  const context: CredentialContext<unknown> = {
    rejected,
    scopes: scheme.scopes ?? [],
    signal: request.signal,
  };
  // Not enumerable, so that a log of the context shows no other credential.
  Object.defineProperty(context, "caller", { value: { request, scheme } });
  let secret: unknown = await credential(context);
  const user = userOf(request.client, secret);
  const first = callUsers.get(credentials) ?? user;
  callUsers.set(credentials, first);
  // Another user's credential is no renewal. With the old one, the call is not sent again.
  if (rejected && user && user !== first) secret = rejected;
  // An answer that comes after its attempt was given up must not replace the next one's.
  if (!request.signal.aborted) credentials.set(scheme, secret);
  return secret;
}

export function addCredential(
  request: Attempt,
  scheme: Scheme,
  secret: unknown,
): void {
  if (isRenewable(request, scheme)) {
    (request.renewable ??= new Map()).set(scheme.name, secret);
  }
  scheme.write(request, secret as never, scheme);
}

/** With no credential the call is still sent: a cookie or middleware may stand in for one. */
export function withScheme(scheme: Scheme): Authorize {
  return async (request) => {
    request.schemes = [scheme];
    const secret = await secretOf(request, scheme);
    if (secret) addCredential(request, scheme, secret);
  };
}

/** A scheme, with the scopes that one operation needs of it. */
export function scoped(scheme: Scheme, scopes: readonly string[]): Scheme {
  return { ...scheme, scopes };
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
  const encoded = text.includes(":") ? btoa(utf8Bytes(text)) : text;
  const colon = text.indexOf(":");
  const password = text.slice(colon + 1);
  // Some APIs take their key as the user name, with an empty password or an `x`.
  request.secrets.push(
    encoded,
    password.length > 1 ? password : text.slice(0, colon),
  );
  addHeader(request, scheme.key, `Basic ${encoded}`);
}
