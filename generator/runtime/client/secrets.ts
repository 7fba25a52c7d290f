// Hides a request's secrets wherever an answer or an error repeats them.
import { copyHeaders } from "../wire/headers.js";

export const MASK = "***";

/** A shorter text could be part of any word. */
export const MIN_SECRET_LENGTH = 8;

/** An engine refuses a pattern that is too large, so a longer secret is found only as it is. */
const MAX_SPELT_LENGTH = 8192;

const MAX_CAUSES = 5;

/** In valid JSON: a number, or a string with the colon that follows it if it is a key. */
const JSON_TOKEN = /[\d.]+|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g;

/** A key such as `password` is the name of a field, also where it is someone's password. */
const FIELD_NAME = /^[a-z]{1,8}$/;

type Mask = (text: string) => string;

/** The pattern of a character: as it is, or with the escapes of JSON, a URL, HTML or a JSON Pointer. */
function spellingsOf(character: string): string {
  const units = character
    .split("")
    .map((unit) => `u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const bytes = [...new TextEncoder().encode(character)];
  const spellings = [
    // JSON within JSON doubles its backslashes, and a URL within a URL escapes its percent signs.
    `\\\\{0,3}\\${units.join("\\")}`,
    units.map((unit) => `\\\\{1,4}${unit}`).join(""),
    bytes.map((byte) => `%(?:25)?0?${byte.toString(16)}`).join(""),
    "&#?\\w{2,7};|~[01]",
    // A query's reader may take one of these for the other.
    ...(" +".includes(character) ? ["[ +]|%2[0b]"] : []),
  ];
  return `(?:${spellings.join("|")})`;
}

function patternOf(secret: string): RegExp | string {
  if (secret.length > MAX_SPELT_LENGTH) return secret;
  const spelt = secret.replace(/[^a-zA-Z\d]/gu, spellingsOf);
  const asWord = `(?<=^|[^\\w-]|%..|\\\\[nt]|\\\\u....)${spelt}(?![\\w-])`;
  return new RegExp(secret.length < MIN_SECRET_LENGTH ? asWord : spelt, "gi");
}

function maskOf(secrets: readonly string[]): Mask {
  // One secret may hold another.
  const patterns = [...new Set(secrets.filter(Boolean).map(String))]
    .sort((one, other) => other.length - one.length)
    .map(patternOf);
  return (text) =>
    patterns.reduce<string>((rest, one) => rest.replaceAll(one, MASK), text);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** JSON stays JSON, and keeps its spelling where it holds no secret. */
export function maskBody(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0) return text;
  const mask = maskOf(secrets);
  if (!isJson(text)) return mask(text);
  const maskKey = maskOf(secrets.filter((one) => !FIELD_NAME.test(one)));
  return text.replace(JSON_TOKEN, (token, quoted?: string, colon = "") => {
    if (!quoted) return secrets.includes(token) ? `"${MASK}"` : token;
    const value: string = JSON.parse(quoted);
    const masked = colon ? maskKey(value) : mask(value);
    return masked === value ? token : JSON.stringify(masked) + colon;
  });
}

export function maskHeaders(
  headers: Headers,
  secrets: readonly string[],
): Headers {
  return copyHeaders(headers, maskOf(secrets));
}

/** The path of an issue may hold any key of the body. */
export function maskIssues<
  Issue extends { message: string; path: readonly unknown[] },
>(issues: readonly Issue[], secrets: readonly string[]): Issue[] {
  const mask = maskOf(secrets.filter((one) => !FIELD_NAME.test(one)));
  return issues.map((issue) => ({
    ...issue,
    message: mask(issue.message),
    path: issue.path.map((key) => (typeof key === "string" ? mask(key) : key)),
  }));
}

/** A copy of an error and its causes. Other members are left out, as they may hold the request. */
function maskedError(error: unknown, mask: Mask, depth = 0): unknown {
  if (!(error instanceof Error)) return mask(String(error));
  const { name, message, cause, code } = error as Error & { code?: unknown };
  return Object.assign(
    new Error(mask(message)),
    { name },
    typeof code === "string" && { code },
    cause !== undefined &&
      depth < MAX_CAUSES && { cause: maskedError(cause, mask, depth + 1) },
  );
}

/** What `fetch` or middleware threw. It stays as it is, unless a message or the request's URL holds a secret. */
export function maskCause(
  cause: unknown,
  url: string,
  secrets: readonly string[],
): unknown {
  const mask = maskOf(secrets);
  let isClean = mask(url) === url;
  const copy = maskedError(cause, (text) => {
    isClean &&= mask(text) === text;
    return mask(text);
  });
  return isClean ? cause : copy;
}
