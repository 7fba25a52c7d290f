// The name of a download, from `Content-Disposition` (RFC 6266).
import { decodeUtf8 } from "./transport.js";

/** A name, and its value in quotes or bare. */
const PARAMETER = /([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))/g;

/** Only these two are unescaped, since servers also send a Windows path as it is. */
const ESCAPED = /\\(["\\])/g;

/** `charset'language'text`, of RFC 8187. */
const EXTENDED_VALUE = /^([\w-]+)'[\w-]*'(.*)$/;
const PERCENT_ESCAPE = /%([\da-f]{2})/gi;

const FOLDERS = /^.*[/\\]/s;

/** Control characters, and marks of direction that could disguise an extension. */
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

function parametersOf(header: string): Map<string, string> {
  return new Map(
    [...header.matchAll(PARAMETER)].map(([, name, quoted, bare]) => [
      name!.toLowerCase(),
      quoted?.replace(ESCAPED, "$1") ?? bare!.trim(),
    ]),
  );
}

function decodeExtended(value: string): string | undefined {
  const [, charset, text] = EXTENDED_VALUE.exec(value) ?? [];
  if (!charset || !text) return undefined;
  const bytes = Uint8Array.from(
    text.replace(PERCENT_ESCAPE, (_, hex: string) =>
      String.fromCharCode(parseInt(hex, 16)),
    ),
    (byte) => byte.charCodeAt(0),
  );
  try {
    return new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** A name that leads to no other folder; `undefined` where the server gives none. */
export function fileNameOf(headers: Headers): string | undefined {
  const parameters = parametersOf(headers.get("content-disposition") ?? "");
  const given =
    decodeExtended(parameters.get("filename*") ?? "") ??
    decodeUtf8(parameters.get("filename") ?? "");
  const name = given.replace(FOLDERS, "").replace(UNPRINTABLE, "").trim();
  return ["", ".", ".."].includes(name) ? undefined : name;
}
