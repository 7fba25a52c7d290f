// Which of the values in a request are secrets, beside those of the client's `auth`.
import { entriesOf } from "../../wire/members.js";
import { isSecretName, isSuspectHeader } from "../../wire/secret-names.js";
import type { Draft, Pair, SentHead } from "../operation.js";

/** What a client says with these is public, and is apt to be in an answer for other reasons. */
const PUBLIC_NAME =
  /^(?:accept|content-)|^(?:origin|referer|user-agent)$|version$/i;

/** The value of a parameter such as `has_password`. */
const FLAG = /^(?:true|false|0|1)$/;

/** The word before a token, such as `Bearer`. */
const SCHEME_WORD = /^[a-z]+ /i;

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

function pairsIn(list: Headers | URLSearchParams): Pair<string>[] {
  const pairs: Pair<string>[] = [];
  list.forEach((value, name) => pairs.push([name, value]));
  return pairs;
}

function queryPairs(url = ""): Pair[] {
  return pairsIn(new URLSearchParams(/\?[^#]*/.exec(url)?.[0])).map(
    ([name, value]) => (value ? [name, value] : ["", name]),
  );
}

function cookiePairs(headers: SentHead["headers"]): Pair[] {
  return headers
    .filter(([name]) => name === "cookie")
    .flatMap(([, header]) => [...header.matchAll(/([^=;\s]+)="?([^";]*)/g)])
    .map(([, name = "", value]) => [name, value]);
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

/** Notes a request's head as it goes to `fetch`, so that what middleware has added counts too. */
export function noteHead(
  { client, options, heads }: Draft,
  url: string,
  headers: Headers,
): void {
  const variables = [options.path, client.serverVariables].flatMap(entriesOf);
  heads.push({ url, headers: pairsIn(headers), variables });
}

/** All that no error of a call may show. It is worked out on demand, since a plain success has no use for it. */
export function secretsOf({ client, secrets, heads }: Draft): string[] {
  const shared = Object.keys(client.headers ?? {}).map((name) =>
    name.toLowerCase(),
  );
  const isSuspect = ([name]: Pair): boolean =>
    name !== "cookie" && (shared.includes(name) || isSuspectHeader(name));
  const sent = heads.flatMap(({ url, headers, variables }) => {
    const bare = headers.map(([name, value]): Pair => [
      name,
      value.replace(SCHEME_WORD, ""),
    ]);
    const cookies = cookiePairs(headers);
    return [
      ...namedSecrets([...bare, ...cookies, ...queryPairs(url), ...variables]),
      ...possibleSecrets([
        ...bare.filter(isSuspect),
        ...cookies,
        ...queryPairs(client.baseUrl),
      ]),
      ...(client.baseUrl?.match(PATH_TOKEN) ?? []),
    ];
  });
  return [...secrets, ...sent];
}
