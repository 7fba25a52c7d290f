import { refuse } from "../call-error.js";
import { isExactNumber } from "../../wire/exact-number.js";
import { entriesOf } from "../../wire/members.js";
import type { Encode, Style } from "../operation.js";
import { isSegment, joinItems, scalarText } from "./parameters.js";
import { toJson } from "../../wire/to-json.js";

const NOT_PRINTABLE_ASCII = /[^ -~]/g;

export function isComposite(value: unknown): value is object {
  return (
    typeof value === "object" &&
    value !== null &&
    !(value instanceof Date || value instanceof Blob || isExactNumber(value))
  );
}

/** Styles do not reach below one level, so what lies deeper is written as JSON. */
export function textOf(value: unknown): string {
  if (value instanceof Blob) refuse("no file outside a multipart body");
  return isComposite(value) ? toJson(value) : scalarText(value);
}

/** The encoded members of a value. Only those of an object have keys. */
function membersOf(value: unknown, encode: Encode): string[][] {
  const isObject = isComposite(value) && !Array.isArray(value);
  return entriesOf(isComposite(value) ? value : [value]).map(([key, member]) =>
    (isObject ? [key, textOf(member)] : [textOf(member)]).map((text) =>
      encode(text),
    ),
  );
}

/** A value as `name=value` pairs. An empty list or object has none. */
export function pairsOf(
  name: string,
  value: unknown,
  encode: Encode,
  explode: boolean,
): string[] {
  if (explode && isComposite(value) && !Array.isArray(value)) {
    // A list inside the object repeats its own name, as a list does at the top.
    return entriesOf(value).flatMap(([key, member]) =>
      pairsOf(key, [member].flat(), encode, true),
    );
  }
  const members = membersOf(value, encode);
  const key = encode(name);
  if (members.length === 0) return [];
  if (!explode) return [`${key}=${members.flat().join()}`];
  return members.flat().map((item) => `${key}=${item}`);
}

export function simple({ explode = false } = {}): Style {
  return (_name, value, encode) =>
    membersOf(value, encode)
      .map((member) => member.join(explode ? "=" : ","))
      .join();
}

/** A prefix would hide a path value that must be refused, so such a value is passed on bare. */
function prefixed(style: Style): Style {
  return (name, value, encode) => {
    const bare = simple()(name, value, encode);
    return isSegment(bare) ? style(name, value, encode) : bare;
  };
}

export function label({ explode = false } = {}): Style {
  return prefixed((name, value, encode) =>
    explode
      ? membersOf(value, encode)
          .map((member) => `.${member.join("=")}`)
          .join("")
      : `.${simple()(name, value, encode)}`,
  );
}

export function matrix({ explode = false } = {}): Style {
  return prefixed(
    (name, value, encode) =>
      `;${pairsOf(name, value, encode, explode).join(";")}`,
  );
}

export function form({ explode = true } = {}): Style {
  return (name, value, encode) =>
    pairsOf(name, value, encode, explode).join("&");
}

/** The styles `spaceDelimited` and `pipeDelimited`, and Swagger's `tsv` and `ssv`. */
export function delimited(delimiter: string): Style {
  return (name, value, encode) =>
    membersOf(value, encode).length > 0
      ? `${encode(name)}=${joined(delimiter)(name, value, encode)}`
      : "";
}

/** As `delimited`, in a path or a header, where the name is not written. */
export function joined(delimiter: string): Style {
  return (_name, value, encode) => {
    const items = membersOf(value, encode).flat();
    return isComposite(value)
      ? joinItems(items, encode(delimiter))
      : items.join();
  };
}

function bracketed(name: string, value: unknown): [string, string][] {
  return isComposite(value)
    ? entriesOf(value).flatMap(([key, member]) =>
        bracketed(`${name}[${key}]`, member),
      )
    : [[name, textOf(value)]];
}

/** To any depth: `items[0][price]=5`. */
export function deepObject(): Style {
  return (name, value, encode) =>
    bracketed(name, value)
      .map(([key, text]) => `${encode(key)}=${encode(text)}`)
      .join("&");
}

/** The value as one JSON text, which `style` then places. */
export function asJson(style: Style): Style {
  return (name, value, encode) =>
    value === undefined ? "" : style(name, toJson(value), encode);
}

/** As `asJson`, in a header, which holds only ASCII safely. */
export function jsonHeader(): Style {
  return (_name, value) =>
    toJson(value).replace(
      NOT_PRINTABLE_ASCII,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

/** Encodes all but the `kept` characters, and the escapes such as `%41` that a text has already. */
function encodingExcept(kept: string, encode: Encode): Encode {
  const escapeOrCharacter = /%[\da-f]{2}|./gisu;
  return (text) =>
    text.replace(escapeOrCharacter, (piece) => {
      const isEscape = piece.startsWith("%") && piece !== "%";
      return isEscape || kept.includes(piece) ? piece : encode(piece);
    });
}

/** `allowReserved` in a query or a form. `#`, `&` and `+` stay encoded, as they would change what the server reads. */
export function reserved(style: Style): Style {
  return (name, value, encode) =>
    style(name, value, encodingExcept("$,/:;=?@[]", encode));
}

/** `allowReserved` in a path. `/`, `?` and `#` stay encoded, as they would end the segment. */
export function reservedInPath(style: Style): Style {
  // A URL reads `%2e` as a dot, and two of them would leave the segment.
  const escapedDot = /%(?=2e)/gi;
  return (name, value, encode) =>
    style(name, value, encodingExcept("$&+,:;=@", encode)).replace(
      escapedDot,
      "%25",
    );
}

/** A path value that spans several segments. Its slashes stay, and each segment is written in `style`. */
export function segments(style: Style): Style {
  return (name, value, encode) => {
    if (typeof value !== "string") return style(name, value, encode);
    const parts = value.split("/");
    if (parts.some((part) => part === "." || part === "..")) {
      refuse('a value with no segment "." or ".."');
    }
    return parts.map((part) => style(name, part, encode)).join("/");
  };
}
