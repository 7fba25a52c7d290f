import type { Client, Input } from "../client/call-types.js";

/** The server, the operation, and the options that decide the answer. It is plain JSON. */
export type QueryKey = readonly [
  server: string,
  operation: string,
  options: object,
  kind?: "infinite",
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

const SECRET_NAME =
  /auth(?!or(?!i[sz]))|credential|jwt|key|passw|secret|session|signature|token/i;

/** Tells values apart without holding them (FNV-1a). */
function digest(value: unknown): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return `#${hash.toString(36)}`;
}

const blobIds = new WeakMap<Blob, string>();

function plain(value: unknown, isSecret: (name: string) => boolean): unknown {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Blob) {
    if (!blobIds.has(value)) blobIds.set(value, `blob ${Math.random()}`);
    return blobIds.get(value);
  }
  if (Array.isArray(value)) return value.map((item) => plain(item, isSecret));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, member]) => member !== undefined)
      .map(([name, member]) => {
        const json = plain(member, isSecret);
        return [name, isSecret(name) ? digest(json) : json];
      }),
  );
}

/** A login or a query in the URL may be a credential too. */
export function serverKey(client: Client, server = client.serverUrl): string {
  if (client.serverKey !== undefined) return client.serverKey;
  return (client.baseUrl ?? server ?? "").replace(
    /(?<=\/\/)[^/]*(?=@)|(?<=\?).*/g,
    (part) => digest(part),
  );
}

/** A group of parameters with no value sends what no group does. */
function given<Group extends object>(
  group: Group | undefined,
): Group | undefined {
  const values = Object.values(group ?? {});
  return values.some((value) => value !== undefined) ? group : undefined;
}

/** A skipped query must not show, or replace, the one that has no options. */
export function skippedKey([server, operation]: QueryKey): QueryKey {
  return [server, operation, { skipped: true }];
}

export function queryKey(
  operation: string,
  client: Client,
  options: object = {},
  { server, secrets = [] }: KeyRules = {},
): QueryKey {
  const { path, query, body, contentType, accept, headers, cookies } =
    options as Input;
  const decisive = {
    path: given(path),
    query: given(query),
    body,
    contentType,
    accept,
    headers: plain(given(headers), () => true),
    cookies: plain(given(cookies), () => true),
  };
  const isSecret = (name: string): boolean =>
    secrets.includes(name) || SECRET_NAME.test(name);
  return [
    serverKey(client, server),
    operation,
    plain(decisive, isSecret) as object,
  ];
}
