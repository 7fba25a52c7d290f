// Which of the values in a request are secrets, beside those of the client's `auth`.
import { entriesOf } from "../../wire/members.js";
import type { Draft } from "../operation.js";
import { MIN_SECRET_LENGTH } from "../secrets.js";

/** The name of a credential. A token for paging is none. */
const CREDENTIAL_NAME =
  /(?:authorization|(?:api|access|private|secret).?key|credential|jwt|passw(?:or)?d|secret|session|signature|^sid|(?<!(?:page|next|continuation|pagination|sync).?)token)$/i;

/** A header that may be a credential, though its name does not end as one does. */
const SUSPECT_HEADER = /auth|api.?key|secret|token/;

/** What a client says with these is public, and is apt to be in an answer for other reasons. */
const PUBLIC_NAME =
  /^(?:accept|content-)|^(?:origin|referer|user-agent)$|version$/i;

/** The value of a parameter such as `has_password`. */
const FLAG = /^(?:true|false|0|1)$/;

/** The word before a token, such as `Bearer`. */
const SCHEME_WORD = /^[a-z]+ /i;

type Pair = readonly [name: string, value: unknown];

/** Whether a value is unlike the words and numbers that any answer holds, so that hiding it costs little. */
function isDistinctive(text: string): boolean {
  const isMixed = text.length > 3 && /\d/.test(text) && /\D/.test(text);
  return isMixed || text.length >= MIN_SECRET_LENGTH;
}

/** The values whose names say that they are credentials. */
export function namedSecrets(pairs: readonly Pair[]): string[] {
  return pairs.flatMap(([name, value]) =>
    typeof value === "string" && CREDENTIAL_NAME.test(name) && !FLAG.test(value)
      ? [value]
      : [],
  );
}

/** Values that may be credentials under any name. */
function possibleSecrets(pairs: readonly Pair[]): string[] {
  return pairs
    .filter(([name]) => !PUBLIC_NAME.test(name))
    .map(([, value]) => String(value))
    .filter(isDistinctive);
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

/** Notes the secrets of a request as it goes to `fetch`, so that what middleware has added counts too. */
export function noteSecrets(
  { client, options, secrets }: Draft,
  url: string,
  headers: Headers,
): void {
  const shared = Object.keys(client.headers ?? {}).map((name) =>
    name.toLowerCase(),
  );
  const isSuspect = ([name]: Pair): boolean =>
    name !== "cookie" && (shared.includes(name) || SUSPECT_HEADER.test(name));
  const sent: Pair[] = [];
  headers.forEach((value, name) =>
    sent.push([name, value.replace(SCHEME_WORD, "")]),
  );
  const cookies = cookiePairs(headers.get("cookie"));
  const { body } = options;
  const isRecord = Object.getPrototypeOf(body ?? "") === Object.prototype;
  secrets.push(
    ...namedSecrets([
      ...sent,
      ...cookies,
      ...queryPairs(url),
      ...entriesOf(options.path),
      ...entriesOf(client.serverVariables),
      ...(isRecord ? entriesOf(body as object) : []),
    ]),
    ...possibleSecrets([
      ...sent.filter(isSuspect),
      ...cookies,
      ...queryPairs(client.baseUrl),
    ]),
  );
}
