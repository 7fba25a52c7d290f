// Splits a multipart body (RFC 2046 and 7578). `formData()` cannot serve: it reads any part with no file name as UTF-8.
import { decodeUtf8, headerParameters } from "../../wire/header-values.js";
import { fileNameIn } from "../../wire/file-name.js";
import { fromBase64, type BodyBytes } from "./body-bytes.js";

export interface BodyPart {
  readonly name: string;
  /** Present where the part has the parameter, even if that gives no name. */
  readonly fileName: string | undefined;
  readonly contentType: string | undefined;
  /** Whether it came in base64 or quoted-printable. */
  readonly wasEncoded: boolean;
  readonly bytes: BodyBytes;
}

export const DEFAULT_MAX_PARTS = 1000;
const MAX_BOUNDARY_LENGTH = 256;
export const MAX_PART_HEAD_BYTES = 16_384;

/** How HTML escapes a name. */
const NAME_ESCAPE = /%(?:22|0d|0a)/gi;
/** How .NET writes a name that is not ASCII (RFC 2047). */
const ENCODED_WORD = /^=\?utf-8\?B\?([\w+/=]*)\?=$/i;

/** One character for each byte, as in a header. */
function byteText(bytes: BodyBytes): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

function unescapedName(sent: string): string {
  const bytes = fromBase64(ENCODED_WORD.exec(sent)?.[1] ?? "");
  return bytes?.length
    ? byteText(bytes)
    : sent.replace(NAME_ESCAPE, decodeURIComponent);
}

function transferDecoded(
  bytes: BodyBytes,
  encoding = "binary",
): BodyBytes | undefined {
  if (/^base64$/i.test(encoding)) return fromBase64(byteText(bytes));
  if (!/^quoted-printable$/i.test(encoding)) return bytes;
  const text = byteText(bytes).replace(
    /=(?:\r\n|([\da-f]{2}))/gi,
    (_, hex?: string) => (hex ? String.fromCharCode(parseInt(hex, 16)) : ""),
  );
  return Uint8Array.from(text, (byte) => byte.charCodeAt(0));
}

export function bodyPartOf(
  head: BodyBytes,
  sent: BodyBytes,
): BodyPart | undefined {
  const lines = byteText(head).split(/\r\n(?![ \t])/);
  const header = (name: string): string | undefined =>
    lines
      .find((line) => line.toLowerCase().startsWith(`${name}:`))
      ?.slice(name.length + 1)
      .trim();
  const disposition = headerParameters(header("content-disposition") ?? "");
  const name = disposition.get("name");
  const fileName = disposition.get("filename");
  if (fileName) disposition.set("filename", unescapedName(fileName));
  const bytes = transferDecoded(sent, header("content-transfer-encoding"));
  if (name === undefined || !bytes) return undefined;
  return {
    name: decodeUtf8(unescapedName(name)),
    fileName: fileNameIn(disposition) ?? (fileName && "blob"),
    contentType: header("content-type"),
    wasEncoded: bytes !== sent,
    bytes,
  };
}

/** The pattern of the line before each part. The last, which ends the body, fills the group. */
export function delimiterOf(contentType: string): string | undefined {
  const boundary = headerParameters(contentType).get("boundary");
  if (!boundary || boundary.length > MAX_BOUNDARY_LENGTH) return undefined;
  const literal = boundary.replace(/\W/g, "\\$&");
  return `--${literal}(?:(--)[ \t]*(?:\r?\n|$)|[ \t]*\r\n)`;
}

/** Text that is only searched. It has a character for each byte, so its offsets are those of the bytes. */
export function searchText(bytes: Uint8Array): string {
  return new TextDecoder("latin1").decode(bytes);
}

/** `undefined` where the body is malformed, or ends before its last boundary. It stops at the first part past `maxParts`. */
export function splitMultipart(
  bytes: BodyBytes,
  contentType: string,
  maxParts = DEFAULT_MAX_PARTS,
): BodyPart[] | undefined {
  const delimiter = delimiterOf(contentType);
  if (!delimiter) return undefined;
  // The first delimiter needs no line break before it.
  const delimiters = new RegExp(`(?:^|\r\n)${delimiter}`, "g");
  const text = searchText(bytes);
  const parts: BodyPart[] = [];
  let start: number | undefined;
  for (const match of text.matchAll(delimiters)) {
    const end = match.index!;
    if (start !== undefined) {
      // Where a part has no content, the delimiter's line break may serve as the empty line.
      const headSize = text.slice(start, end + 2).indexOf("\r\n\r\n");
      if (headSize < 0 || headSize > MAX_PART_HEAD_BYTES) return undefined;
      const part = bodyPartOf(
        bytes.subarray(start, start + headSize),
        bytes.subarray(start + headSize + 4, end),
      );
      if (!part) return undefined;
      parts.push(part);
    }
    if (match[1] || parts.length > maxParts) return parts;
    start = end + match[0].length;
  }
  return undefined;
}
