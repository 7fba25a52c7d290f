import type { Raw, RawMembers } from "./convert.js";
import { DEFAULT_MAX_DEPTH } from "../request/json.js";
import type { Decode } from "./percent-encoding.js";
import { Refusal } from "../refusal.js";

/** A decoded name, and its value as it was sent, since an encoded delimiter is part of an item. */
export type Pair<Value = string | Blob> = readonly [name: string, sent: Value];

export function pairOf(text: string, decodeName: Decode): Pair<string> {
  const equals = text.includes("=") ? text.indexOf("=") : text.length;
  return [decodeName(text.slice(0, equals)), text.slice(equals + 1)];
}

/** The `name=value` pairs of a query, a form or a header. */
export function pairsOf(
  text: string,
  separator: string | RegExp,
  decodeName: Decode,
): Pair<string>[] {
  return text
    .split(separator)
    .filter((piece) => piece !== "")
    .map((piece) => pairOf(piece, decodeName));
}

/** The name without its brackets: `a[b]` belongs to `a`. */
export function baseName(name: string): string {
  const bracket = name.indexOf("[");
  return bracket > 0 && name.endsWith("]") ? name.slice(0, bracket) : name;
}

/** The keys in brackets such as `[b][0]`. Empty brackets stand for the next item, and get the index given. */
export function bracketKeys(brackets: string, nextIndex: number): string[] {
  if (brackets === "") return [];
  const keys = brackets.slice(1, -1).split("][");
  if (keys.length >= DEFAULT_MAX_DEPTH) {
    throw new Refusal(
      400,
      `A name is nested more than ${DEFAULT_MAX_DEPTH} levels deep.`,
    );
  }
  return keys.map((key) => key || String(nextIndex));
}

export function bothValueAndObject(key: string): Refusal {
  return new Refusal(
    400,
    `${JSON.stringify(key)} is given both a value and members in brackets.`,
  );
}

/** Puts a value where its keys lead. Values with the same keys make a list. */
export function insertMember(
  root: RawMembers,
  keys: readonly string[],
  value: Raw,
): void {
  let holder = root;
  for (const key of keys.slice(0, -1)) {
    const inner = holder.get(key) ?? new Map<string, Raw>();
    if (!(inner instanceof Map)) throw bothValueAndObject(key);
    holder.set(key, inner);
    holder = inner;
  }
  const key = keys.at(-1)!;
  const earlier = holder.get(key);
  if (earlier instanceof Map) throw bothValueAndObject(key);
  if (Array.isArray(earlier)) earlier.push(value);
  else holder.set(key, [value]);
}
