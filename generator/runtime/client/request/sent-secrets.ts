// Which of the values in a request are secrets, beside those of the client's `auth`.
import { entriesOf } from "../../wire/members.js";
import { isSecretName, isSuspectHeader } from "../../wire/secret-names.js";
import type { Draft } from "../operation.js";

/** What a client says with these is public, and is apt to be in an answer for other reasons. */
const PUBLIC_NAME =
  /^(?:accept|content-)|^(?:origin|referer|user-agent)$|version$/i;

/** The value of a parameter such as `has_password`. */
const FLAG = /^(?:true|false|0|1)$/;

/** The word before a token, such as `Bearer`. */
const SCHEME_WORD = /^[a-z]+ /i;

type Pair = readonly [name: string, value: unknown];

/** A value such as `en` or `2` is in too many answers to be hidden without its name. */
const COMMON_VALUE = /^(?:true|false|.{0,3})$/;

/** A segment of a server's path that may be a token: a long one with a digit. */
const PATH_TOKEN = /(?<=(?<!\/)\/)(?=[^/?]*\d)[^/?]{16,}/g;

/** What may be secret in a server's URL: its login, its query and tokens in its path. */
export function replaceUrlSecrets(
  url: string,
  replace: (secret: string) => string,
): string {
  return url
    .replace(PATH_TOKEN, replace)
    .replace(/(?<=\/\/)[^?]*(?=@)|(?<=\?).*/g, replace);
}

/** The values whose names say that they are credentials. */
export function namedSecrets(pairs: readonly Pair[]): string[] {
  return pairs.flatMap(([name, value]) =>
    typeof value === "string" && isSecretName(name) && !FLAG.test(value)
      ? [value]
      : [],
  );
}

/** Values that may be credentials under any name. */
function possibleSecrets(pairs: readonly Pair[]): string[] {
  return pairs
    .filter(([name]) => !PUBLIC_NAME.test(name))
    .map(([name, value]) =>
      COMMON_VALUE.test(`${value}`) ? `${name}=${value}` : `${value}`,
    );
}

function queryPairs(url = ""): Pair[] {
  const pairs: Pair[] = [];
  new URLSearchParams(/\?[^#]*/.exec(url)?.[0]).forEach((value, name) =>
    pairs.push(value ? [name, value] : ["", name]),
  );
  return pairs;
}

function cookiePairs(header: string | null): Pair[] {
  const cookies = header?.matchAll(/([^=;\s]+)="?([^";]*)/g) ?? [];
  return [...cookies].map(([, name = "", value]) => [name, value]);
}

/** The fields of a body and of the objects in it, as in `{ user: { password } }`. */
function fieldPairs(body: unknown, depth = 3): Pair[] {
  if (depth === 0 || Object.getPrototypeOf(body ?? "") !== Object.prototype)
    return [];
  return entriesOf(body as object).flatMap((pair) => [
    pair,
    ...fieldPairs(pair[1], depth - 1),
  ]);
}

export function noteBodySecrets({ options, secrets }: Draft): void {
  secrets.push(...namedSecrets(fieldPairs(options.body)));
}

/** Notes the secrets of a request's head as it goes to `fetch`, so that what middleware has added counts too. */
export function noteSecrets(
  { client, options, secrets }: Draft,
  url: string,
  headers: Headers,
): void {
  const shared = Object.keys(client.headers ?? {}).map((name) =>
    name.toLowerCase(),
  );
  const isSuspect = ([name]: Pair): boolean =>
    name !== "cookie" && (shared.includes(name) || isSuspectHeader(name));
  const sent: Pair[] = [];
  headers.forEach((value, name) =>
    sent.push([name, value.replace(SCHEME_WORD, "")]),
  );
  const cookies = cookiePairs(headers.get("cookie"));
  secrets.push(
    ...namedSecrets([
      ...sent,
      ...cookies,
      ...queryPairs(url),
      ...entriesOf(options.path),
      ...entriesOf(client.serverVariables),
    ]),
    ...possibleSecrets([
      ...sent.filter(isSuspect),
      ...cookies,
      ...queryPairs(client.baseUrl),
    ]),
    ...(client.baseUrl?.match(PATH_TOKEN) ?? []),
  );
}
