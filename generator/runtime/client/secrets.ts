import { copyHeaders } from "../wire/headers.js";

export const MASK = "***";

/** A shorter secret could be any word of a message. */
export const MIN_SECRET_LENGTH = 8;

/** The escapes with which JSON may spell a character of a secret. */
const JSON_ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/])/g;

/** In valid JSON: a number, or a string with the colon that follows it if it is a key. */
const JSON_TOKEN = /[\d.]+|"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

function replaceSecrets(text: string, secrets: readonly string[]): string {
  let masked = text;
  for (const secret of secrets) {
    if (secret.length < MIN_SECRET_LENGTH) continue;
    const encoded = encodeURIComponent(secret);
    // .NET writes the digits of an escape in lower case.
    const lowered = encoded.replace(/%../g, (escape) => escape.toLowerCase());
    for (const spelling of [secret, encoded, lowered])
      masked = masked.replaceAll(spelling, MASK);
  }
  return masked;
}

/** Hides each secret, also where it is percent-encoded or has JSON's escapes. */
function maskText(text: string, secrets: readonly string[]): string {
  const masked = replaceSecrets(text, secrets);
  const unescaped = masked.replace(JSON_ESCAPE, (escape) =>
    JSON.parse(`"${escape}"`),
  );
  const maskedAgain = replaceSecrets(unescaped, secrets);
  return maskedAgain === unescaped ? masked : maskedAgain;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Hides the secrets that a body echoes. JSON stays JSON, and keeps its keys: its type relies on them. */
export function maskBody(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0) return text;
  if (!isJson(text)) return maskText(text, secrets);
  return text.replace(JSON_TOKEN, (token, colon?: string) => {
    if (colon) return token;
    const isString = token.startsWith('"');
    if (!isString && !secrets.includes(token)) return token;
    const value: string = isString ? JSON.parse(token) : token;
    const masked = maskText(value, secrets);
    return masked === value ? token : JSON.stringify(masked);
  });
}

export function maskHeaders(
  headers: Headers,
  secrets: readonly string[],
): Headers {
  return copyHeaders(headers, (value) => {
    const masked = replaceSecrets(value, secrets);
    // Undoing escapes could give a character that no header can hold, so such a value is hidden whole.
    const hasEscapedSecret = maskText(masked, secrets) !== masked;
    return hasEscapedSecret ? MASK : masked;
  });
}
