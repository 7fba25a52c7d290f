// The name of a download or an upload, from `Content-Disposition` (RFC 6266).
import { decodeUtf8 } from "./header-values.js";

/** `charset'language'text`, of RFC 8187. Some servers send only the text. */
const EXTENDED_VALUE = /^(?:([\w-]+)'[\w-]*')?(.*)$/;
const PERCENT_ESCAPE = /%([\da-f]{2})/gi;

const FOLDERS = /^.*[/\\]/s;

/** On Windows, `C:a.png` is a file on that drive. */
const DRIVES = /^(?:[a-z]:)+/i;

/** Control characters, and marks of direction that could disguise an extension. */
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

function decodeExtended(value: string): string | undefined {
  const [, charset, text] = EXTENDED_VALUE.exec(value) ?? [];
  if (!text) return undefined;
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

/** The part of a name that leads to no other folder, if there is one. */
function safeName(given = ""): string | undefined {
  const printable = given.replace(FOLDERS, "").replace(UNPRINTABLE, "");
  const name = printable.trim().replace(DRIVES, "");
  return ["", ".", ".."].includes(name) ? undefined : name;
}

/** `undefined` where the header's parameters give no name that can be used. */
export function fileNameIn(
  parameters: ReadonlyMap<string, string>,
): string | undefined {
  return (
    safeName(decodeExtended(parameters.get("filename*") ?? "")) ??
    safeName(decodeUtf8(parameters.get("filename") ?? ""))
  );
}
