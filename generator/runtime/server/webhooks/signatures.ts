import { concat } from "../../wire/line-splitter.js";
import { fromBase64, type BodyBytes } from "../request/body-bytes.js";
import { Refusal } from "../refusal.js";

/** Where a header holds a value. `t=1,v1=abc` holds two: each has a prefix, and the separator is a comma. */
export interface HeaderField {
  readonly header: string;
  readonly prefix?: string;
  readonly separator?: string;
}

/** How a sender signs its webhooks with an HMAC. */
export interface SignatureScheme {
  /** A header may hold several signatures, and one that is right is enough. */
  readonly signature: HeaderField;
  /** In seconds since 1970. Without one, a request can be replayed at any time. */
  readonly timestamp?: HeaderField;
  /** It need not be signed. By default it is the header that the spec declares for it, such as `X-GitHub-Delivery`. */
  readonly id?: HeaderField;
  /** What is signed, with `{id}`, `{timestamp}` and `{body}` in it. The default is `"{body}"`. */
  readonly signed?: string;
  /** How a signature is written. */
  readonly encoding: "hex" | "base64";
  /** The default is `"SHA-256"`. */
  readonly hash?: "SHA-1" | "SHA-256" | "SHA-384" | "SHA-512";
  /** Whether a secret is the key as `"text"`, the default, or in `"base64"`, which may follow `whsec_`. */
  readonly secretEncoding?: "text" | "base64";
}

/** https://www.standardwebhooks.com */
export const STANDARD_WEBHOOKS: SignatureScheme = {
  signature: { header: "webhook-signature", prefix: "v1,", separator: " " },
  timestamp: { header: "webhook-timestamp" },
  id: { header: "webhook-id" },
  signed: "{id}.{timestamp}.{body}",
  encoding: "base64",
  secretEncoding: "base64",
};

/** Each one costs a pass over the body for each secret. */
const MAX_SIGNATURES = 16;

/** What the headers of a request claim. Nothing of it is verified yet. */
export interface Claims {
  readonly signatures: readonly BodyBytes[];
  readonly timestamp: string | undefined;
  readonly id: string | undefined;
}

function utf8(text: string): BodyBytes {
  return new Uint8Array(new TextEncoder().encode(text));
}

function fromHex(text: string): BodyBytes | undefined {
  if (!/^(?:[\da-f]{2})+$/i.test(text)) return undefined;
  return Uint8Array.from(text.match(/../g)!, (byte) => parseInt(byte, 16));
}

/** Throws where a scheme trusts something that it does not sign, or signs something that it cannot find. */
export function assertSound({
  signed = "{body}",
  timestamp,
  id,
}: SignatureScheme): void {
  for (const [name, isRead] of Object.entries({ body: true, timestamp, id })) {
    const isSound = signed.includes(`{${name}}`)
      ? isRead
      : !isRead || name === "id";
    if (isSound) continue;
    throw new TypeError(
      isRead
        ? `The scheme's \`signed\` must hold {${name}}.`
        : `The scheme signs {${name}}, so it must say in \`${name}\` where that is.`,
    );
  }
}

/** The keys, from the secrets that are set. An empty one would let anyone sign. */
export function keysOf(
  secrets: readonly (string | undefined)[],
  { secretEncoding }: SignatureScheme,
): BodyBytes[] {
  const given = Array.isArray(secrets) ? secrets.filter(Boolean) : [];
  if (given.length === 0)
    throw new TypeError("`secrets` must be a list with at least one secret.");
  return given.map((secret: string) => {
    if (secretEncoding !== "base64") return utf8(secret);
    const key = fromBase64(secret.replace(/^whsec_/, ""));
    if (key?.length) return key;
    throw new TypeError(
      "A secret of this scheme must be base64, which may follow `whsec_`.",
    );
  });
}

function valuesOf(
  headers: Headers,
  { header, prefix = "", separator }: HeaderField,
): string[] {
  const text = headers.get(header) ?? "";
  const values = (separator ? text.split(separator) : [text])
    .map((piece) => piece.trim())
    .filter((piece) => piece.startsWith(prefix) && piece.length > prefix.length)
    .map((piece) => piece.slice(prefix.length));
  if (values.length > 0) return values;
  throw new Refusal(
    401,
    `The header ${header} is missing, or has no ${prefix || "value"}.`,
  );
}

/** Throws a `Refusal` where a header is missing, or the timestamp is too far from now. */
export function claimsOf(
  headers: Headers,
  scheme: SignatureScheme,
  toleranceSeconds: number,
): Claims {
  const signatures = valuesOf(headers, scheme.signature)
    .slice(0, MAX_SIGNATURES)
    .map(scheme.encoding === "hex" ? fromHex : fromBase64)
    .filter((signature) => signature !== undefined);
  const id = scheme.id && valuesOf(headers, scheme.id)[0];
  const timestamp = scheme.timestamp && valuesOf(headers, scheme.timestamp)[0];
  if (timestamp !== undefined) {
    const age = Math.floor(Date.now() / 1000) - Number(timestamp);
    if (!/^\d+$/.test(timestamp) || Math.abs(age) > toleranceSeconds) {
      throw new Refusal(
        401,
        `The timestamp is not within ${toleranceSeconds} seconds of now.`,
      );
    }
  }
  return { signatures, timestamp, id };
}

function signedBytes(
  template: string,
  { id = "", timestamp = "" }: Claims,
  body: BodyBytes,
): BodyBytes {
  const chunks = template.split(/(\{(?:id|timestamp|body)\})/).map((piece) => {
    if (piece === "{body}") return body;
    if (piece === "{id}") return utf8(id);
    return utf8(piece === "{timestamp}" ? timestamp : piece);
  });
  const size = chunks.reduce((sum, { length }) => sum + length, 0);
  return concat(chunks, size) as BodyBytes;
}

/** Whether any signature is that of any key. Web Crypto compares them in constant time. */
export async function isSigned(
  body: BodyBytes,
  claims: Claims,
  keys: readonly BodyBytes[],
  { signed = "{body}", hash = "SHA-256" }: SignatureScheme,
): Promise<boolean> {
  const message = signedBytes(signed, claims, body);
  for (const bytes of keys) {
    const key = await crypto.subtle.importKey(
      "raw",
      bytes,
      { name: "HMAC", hash },
      false,
      ["verify"],
    );
    for (const signature of claims.signatures) {
      if (await crypto.subtle.verify("HMAC", key, signature, message))
        return true;
    }
  }
  return false;
}
