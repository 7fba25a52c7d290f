// The syntax that the values of headers share (RFC 9110, 5.6).

/** A word, and perhaps its value, in quotes or bare. A word with no value matches too, so no text is searched twice. */
const HEADER_PARAMETER =
  /([\w*-]+)\s*(?:=\s*(?:"([^"\\]*(?:\\.[^"\\]*)*)"?|([^;]*)))?/g;

const QUOTED_PAIR = /\\(.)/g;
/** In a file's name only these two are unescaped, since a Windows path is also sent as it is. */
const QUOTED_PAIR_IN_PATH = /\\(["\\])/g;

/** The parameters of a value such as `text/plain; charset="utf-8"`, by their names in lower case. The first counts. */
export function headerParameters(value: string): Map<string, string> {
  const parameters = new Map<string, string>();
  for (const [, word, quoted, bare] of value.matchAll(HEADER_PARAMETER)) {
    const name = word!.toLowerCase();
    const pair = name === "filename" ? QUOTED_PAIR_IN_PATH : QUOTED_PAIR;
    const text = quoted?.replace(pair, "$1") ?? bare?.trim();
    if (text !== undefined && !parameters.has(name)) parameters.set(name, text);
  }
  return parameters;
}

const CHARSET_PARAMETER = /;\s*charset\s*=\s*"?([^\s";]+)/i;

/** Every client needs this one parameter, and few need `headerParameters`. */
export function charsetIn(contentType: string): string | undefined {
  return CHARSET_PARAMETER.exec(contentType)?.[1];
}

/** The items of a list, without the spaces around them. A delimiter within quotes is part of its item. */
export function headerItems(value: string, delimiter = ","): string[] {
  if (value === "") return [];
  const items: string[] = [];
  let start = 0;
  let isQuoted = false;
  for (let index = 0; index < value.length; index++) {
    const character = value[index];
    if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted && character === "\\") index++;
    else if (!isQuoted && character === delimiter) {
      items.push(value.slice(start, index));
      start = index + 1;
    }
  }
  // A quote that is never closed, as in `5" disk`, quotes nothing.
  const rest = value.slice(start);
  return items
    .concat(isQuoted ? rest.split(delimiter) : rest)
    .map((item) => item.trim());
}

/** A header gives one character for each byte, so text that was sent as UTF-8 must be decoded. */
export function decodeUtf8(bytes: string): string {
  try {
    const codes = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(codes);
  } catch {
    return bytes;
  }
}
