// Hides a request's secrets wherever an answer or an error repeats them.
import { copyHeaders } from "../wire/headers.js";
import { jsonOf } from "../wire/json-of.js";
import { unescaped } from "./escapes.js";

export const MASK = "***";

/** A shorter text could be part of any word, so it is hidden only as a word of its own. */
export const MIN_SECRET_LENGTH = 8;

const WORD_CHARACTER = /[\w-]/;

const MAX_CAUSES = 5;

/** In valid JSON: a number, or a string with the colon that follows it if it is a key. */
const JSON_TOKEN = /[\d.]+|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g;

/** A key such as `password` is the name of a field, also where it is someone's password. */
const FIELD_NAME = /^[a-z]{1,8}$/;

type Mask = (text: string) => string;

/** Hides `sought` wherever undoing the escapes shows it. The rest stays as it is spelt. */
function withoutEscaped(text: string, sought: string): string {
  const { plain, sourceOf } = unescaped(text);
  let masked = "";
  let copied = 0;
  for (let at = plain.indexOf(sought); at !== -1;) {
    const end = at + sought.length;
    const neighbours = plain.charAt(at - 1) + plain.charAt(end);
    if (
      sought.length >= MIN_SECRET_LENGTH ||
      !WORD_CHARACTER.test(neighbours)
    ) {
      masked += text.slice(copied, sourceOf(at)) + MASK;
      copied = sourceOf(end);
    }
    at = plain.indexOf(sought, end);
  }
  return masked + text.slice(copied);
}

function withoutSecret(text: string, secret: string): string {
  // What stands next to a secret could make an escape of its first or last characters.
  const rest =
    secret.length < MIN_SECRET_LENGTH ? text : text.replaceAll(secret, MASK);
  // A secret may itself hold what looks like an escape.
  const forms = new Set([secret.replaceAll("+", " "), unescaped(secret).plain]);
  return [...forms].reduce(withoutEscaped, rest);
}

function maskOf(secrets: readonly string[]): Mask {
  // One secret may hold another.
  const longestFirst = [...new Set(secrets.filter(Boolean).map(String))].sort(
    (one, other) => other.length - one.length,
  );
  return (text) => longestFirst.reduce(withoutSecret, text);
}

function keyMaskOf(secrets: readonly string[]): Mask {
  return maskOf(secrets.filter((one) => !FIELD_NAME.test(one)));
}

/** JSON stays JSON, and keeps its spelling where it holds no secret. */
export function maskBody(text: string, secrets: readonly string[]): string {
  const mask = maskOf(secrets);
  const asText = mask(text);
  if (asText === text || jsonOf(text) === undefined) return asText;
  const maskKey = keyMaskOf(secrets);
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
  const mask = keyMaskOf(secrets);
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
