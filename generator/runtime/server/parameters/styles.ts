// Takes the parameter styles of OpenAPI off a value.
import { headerItems } from "../../wire/header-values.js";
import type { Raw, RawMembers } from "./convert.js";
import type { Parameter, Style } from "../endpoint.js";
import {
  allows,
  branchesOf,
  declaredKeys,
  isPlainValue,
  isScalar,
  itemBranches,
  type Outline,
} from "./outline.js";
import {
  baseName,
  bothValueAndObject,
  bracketKeys,
  insertMember,
  pairOf,
  pairsOf,
  type Pair,
} from "./pairs.js";
import type { Decode } from "./percent-encoding.js";

/** A parameter, or a field of a form. */
export interface Field {
  readonly name: string;
  readonly style: Style;
  readonly explode: boolean;
  readonly outline: Outline;
  readonly decode: Decode;
  readonly isHeader?: boolean;
}

const DELIMITERS: Partial<Record<Style, RegExp>> = {
  spaceDelimited: /%20|[+ ]/,
  pipeDelimited: /%7C|\|/i,
  tabDelimited: /%09|\t/,
};

export function usualStyle(place: Parameter["in"]): Style {
  return place === "path" || place === "header" ? "simple" : "form";
}

export function explodesByDefault(style: Style): boolean {
  return style === "form" || style === "cookie";
}

function decoded(sent: string | Blob, { decode }: Field): string | Blob {
  return typeof sent === "string" ? decode(sent) : sent;
}

/** The members of `a=1,b=2` where the field is exploded, and of `a,1,b,2` where it is not. */
function delimitedMembers(
  pieces: readonly string[],
  { explode, decode }: Field,
): RawMembers | undefined {
  const members: RawMembers = new Map();
  if (explode) {
    for (const [key, value] of pieces.map((piece) => pairOf(piece, decode))) {
      insertMember(members, [key], decode(value));
    }
    return members;
  }
  if (pieces.length % 2 === 1) return undefined;
  for (let index = 0; index < pieces.length; index += 2) {
    insertMember(members, [decode(pieces[index]!)], decode(pieces[index + 1]!));
  }
  return members;
}

function hasNoText(outline: Outline): boolean {
  return itemBranches(outline).every(isPlainValue);
}

function piecesBetween(
  sent: string,
  delimiter: string | RegExp,
  { outline, isHeader }: Field,
): string[] {
  if (sent === "") return [];
  if (delimiter !== ",") return sent.split(delimiter);
  if (isHeader) return headerItems(sent);
  // `URLSearchParams` and its like encode the commas of a list.
  return sent.split(hasNoText(outline) ? /,|%2C/i : ",");
}

/** The ways to read one text: as a list, as an object, and whole. */
function delimitedReadings(
  sent: string,
  delimiter: string | RegExp,
  field: Field,
): Raw[] {
  const { outline, decode } = field;
  if (typeof outline === "string") return [decode(sent)];
  const pieces = piecesBetween(sent, delimiter, field);
  const members = allows(outline, "object") && delimitedMembers(pieces, field);
  return [
    ...(allows(outline, "array") ? [pieces.map(decode)] : []),
    ...(members ? [members] : []),
    decode(sent),
  ];
}

/** The ways to read the value of a path or a header. There is none where it lacks the prefix of its style. */
export function textReadings(sent: string, field: Field): Raw[] {
  const { style, explode, decode } = field;
  if (style === "matrix") {
    if (!sent.startsWith(";")) return [];
    return pairReadings(pairsOf(sent, ";", decode), field, []);
  }
  if (style === "label") {
    if (!sent.startsWith(".")) return [];
    return delimitedReadings(sent.slice(1), explode ? "." : ",", field);
  }
  return delimitedReadings(sent, DELIMITERS[style] ?? ",", field);
}

/** Pairs as the members of an object. `keysOf` says where a name leads. */
function nestedMembers(
  pairs: readonly Pair[],
  field: Field,
  keysOf: (name: string, index: number) => string[],
): RawMembers {
  const members: RawMembers = new Map();
  for (const [index, [name, sent]] of pairs.entries()) {
    insertMember(members, keysOf(name, index), decoded(sent, field));
  }
  return members;
}

function isExplodedObject({ style, explode, outline }: Field): boolean {
  return explode && style !== "deepObject" && allows(outline, "object");
}

/** The names of the pairs that a field declares, which no other may take. */
export function pairNames(field: Field): string[] {
  return [
    field.name,
    ...(isExplodedObject(field) ? declaredKeys(field.outline) : []),
  ];
}

/** An exploded object that is open to any key takes the pairs that nothing else claims. */
export function isFreeForm(field: Field): boolean {
  return (
    isExplodedObject(field) &&
    branchesOf(field.outline).every(
      (branch) =>
        branch === "null" ||
        (typeof branch === "object" &&
          branch.type === "object" &&
          (!branch.properties ||
            branch.additionalProperties ||
            branch.patternProperties)),
    )
  );
}

/** The pairs that make up an exploded object, which leaves no trace of its own name. */
export function explodedPairs(
  pairs: readonly Pair[],
  field: Field,
  otherNames: readonly string[],
): Pair[] {
  if (!isExplodedObject(field)) return [];
  const keys = declaredKeys(field.outline);
  const isOpen = isFreeForm(field);
  const isAmong = (names: readonly string[], name: string): boolean =>
    names.includes(name) || names.includes(baseName(name));
  return pairs.filter(
    ([name]) => isAmong(keys, name) || (isOpen && !isAmong(otherNames, name)),
  );
}

/** The ways to read a field of a query, a cookie header or a form. There is none where it is absent. */
export function pairReadings(
  pairs: readonly Pair[],
  field: Field,
  otherNames: readonly string[],
): Raw[] {
  const { name, style, explode, outline } = field;
  const bracketed = isScalar(outline)
    ? []
    : pairs.filter(
        ([key]) =>
          key.startsWith(`${name}[`) &&
          key.endsWith("]") &&
          !otherNames.includes(key),
      );
  const own = pairs.filter(([key]) => key === name).map(([, sent]) => sent);
  if (bracketed.length > 0) {
    if (own.length > 0) throw bothValueAndObject(name);
    return [
      nestedMembers(bracketed, field, (key, index) =>
        bracketKeys(key.slice(name.length), index),
      ),
    ];
  }

  const [first] = own;
  const isJoined =
    typeof first === "string" &&
    own.length === 1 &&
    (!explode || (/,|%2C/i.test(first) && hasNoText(outline)));
  if (isJoined) {
    return delimitedReadings(first, DELIMITERS[style] ?? ",", field);
  }
  const repeated =
    own.length > 0 ? [own.map((sent) => decoded(sent, field))] : [];
  const exploded = isScalar(outline)
    ? []
    : explodedPairs(pairs, field, otherNames);
  if (exploded.length === 0) return repeated;

  // An object may have a property with the name of the whole field, so both readings count.
  const keys = declaredKeys(outline);
  const members = nestedMembers(exploded, field, (key, index) => {
    const base = keys.includes(key) ? key : baseName(key);
    return [base, ...bracketKeys(key.slice(base.length), index)];
  });
  return [...repeated, members];
}
