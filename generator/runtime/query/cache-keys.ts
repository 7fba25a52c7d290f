import { refuse } from "../client/call-error.js";
import type { Client, Input } from "../client/call-types.js";
import { replaceUrlSecrets } from "../client/request/sent-secrets.js";
import { isSuspectField, isSuspectInPath } from "../wire/secret-names.js";
import { standInFor, standInForObject } from "./stand-ins.js";

/** The server, the operation, the options that decide the answer, and whose data it is. It is plain JSON. */
export type QueryKey = readonly [
  server: string,
  operation: string,
  options: object,
  scope: string,
];

/** Some of a call's options. A key made of them matches every query that has them. */
export type KeyOptions<Options> = {
  readonly [Name in keyof Options]?: Partial<Options[Name]> | undefined;
};

interface KeyRules {
  /** The URL of the operation's own server. */
  readonly server?: string | undefined;
  /** The names that the spec gives to credentials. */
  readonly secrets?: readonly string[];
}

/** Any other header may be a credential. */
const PUBLIC_HEADER = /^(?:accept|accept-language|prefer|range)$|version$/i;

/** An instance that shows no member, as a `Temporal.Instant` does. All of them would have one key. */
function isOpaque(value: object): boolean {
  const isPlain = [Object.prototype, null].includes(
    Object.getPrototypeOf(value),
  );
  return !isPlain && Object.keys(value).length === 0;
}

/** A value as JSON with its members in order, and a stand-in for each that is secret. */
function keyValue(
  value: unknown,
  isSecret: (name: string) => boolean = () => false,
): unknown {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || value instanceof Blob)
    return standInForObject(value);
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value))
    return value.map((item) => keyValue(item, isSecret));
  if (isOpaque(value)) {
    const text = String(value);
    return text.startsWith("[object ") ? standInForObject(value) : text;
  }
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, member]) => member !== undefined)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, member]) => {
        const json = keyValue(member, isSecret);
        return [name, isSecret(name) ? standInFor(json) : json];
      }),
  );
}

export function serverKey(client: Client, server = client.serverUrl): string {
  const url = client.baseUrl ?? server ?? "";
  return client.serverKey ?? replaceUrlSecrets(url, standInFor);
}

/** A group of parameters with no value sends what no group does. */
function givenGroup<Group extends object>(
  group: Group | undefined,
): Group | undefined {
  const values = Object.values(group ?? {});
  return values.some((value) => value !== undefined) ? group : undefined;
}

function isPublicUrl(url = ""): boolean {
  return replaceUrlSecrets(url, () => "") === url;
}

/** Clients with nothing to tell them apart share the empty scope, on a server and in a browser alike. */
function cacheScopeOf({ cacheScope, auth, headers, baseUrl }: Client): string {
  if (typeof cacheScope === "function") return cacheScope();
  if (cacheScope !== undefined) return cacheScope;
  const identity = givenGroup({
    auth: givenGroup(auth),
    headers: givenGroup(headers),
    url: isPublicUrl(baseUrl) ? undefined : baseUrl,
  });
  return identity ? standInFor(keyValue(identity)) : "";
}

/** Fetches for a key. A query may outlive its user's session, and must not then store the next user's data. */
export async function inScope<Data>(
  client: Client,
  [, , , scope]: QueryKey,
  fetchData: () => Promise<Data>,
): Promise<Data> {
  const checkScope = (): void => {
    if (
      typeof client.cacheScope === "function" &&
      client.cacheScope() !== scope
    )
      refuse("the scope that the query was made in", "cacheScope");
  };
  checkScope();
  const data = await fetchData();
  checkScope();
  return data;
}

/** The key of another kind of query. It is marked in the options, so that the plain key still matches it. */
export function markedKey(
  [server, operation, options, scope]: QueryKey,
  mark: "infinite" | "skipped",
): QueryKey {
  return [server, operation, { ...options, [mark]: true }, scope];
}

export function queryKey(
  operation: string,
  client: Client,
  options: object = {},
  { server, secrets = [] }: KeyRules = {},
): QueryKey {
  const { path, query, body, contentType, accept, headers, cookies } =
    options as Input;
  const secretIf = (isSuspect: (name: string) => boolean) => (name: string) =>
    secrets.includes(name) || isSuspect(name);
  const decisive = {
    path: keyValue(givenGroup(path), secretIf(isSuspectInPath)),
    query: keyValue(givenGroup(query), secretIf(isSuspectField)),
    body: keyValue(body, secretIf(isSuspectField)),
    contentType,
    accept,
    headers: keyValue(
      givenGroup(headers),
      (name) => secrets.includes(name) || !PUBLIC_HEADER.test(name),
    ),
    cookies: keyValue(givenGroup(cookies), () => true),
  };
  return [
    serverKey(client, server),
    operation,
    keyValue(decisive) as object,
    cacheScopeOf(client),
  ];
}
