// Gives the text of a parameter or a field the types of its outline. Text that cannot have its type stays as it
// is, for the check to report.
import type { Check } from "../../checks/issues.js";
import { asBigInt, asBoolean, asNumber } from "../../wire/scalars.js";
import { embeddedJsonValue, jsonValue } from "../request/json.js";
import {
  propertyOutline,
  resolveOutline,
  type ArrayOutline,
  type DateOutline,
  type ObjectOutline,
  type Outline,
  type OwnScalarOutline,
  type ScalarOutline,
  type UnionOutline,
} from "./outline.js";

/**
 * A value once its style has been taken off. A name that may be repeated always gives a list, so a list of one item
 * can stand for that item.
 */
export type Raw = string | Blob | Typed | Raw[] | RawMembers;

export type RawMembers = Map<string, Raw>;

/** A value that came as JSON, and so has its types already. */
export class Typed {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }
}

const INDEX = /^\d+$/;

function onlyItem(raw: Raw): Raw {
  return Array.isArray(raw) && raw.length === 1 ? raw[0]! : raw;
}

/** The value where no type is asked for. */
function untyped(raw: Raw): unknown {
  const value = onlyItem(raw);
  if (value instanceof Typed) return value.value;
  if (Array.isArray(value)) return value.map(untyped);
  if (!(value instanceof Map)) return value;
  return Object.fromEntries(
    [...value].map(([key, member]) => [key, untyped(member)]),
  );
}

function asScalar(
  text: string,
  type: Exclude<ScalarOutline, "unknown">,
): unknown {
  switch (type) {
    case "string":
      return text;
    case "number":
      return asNumber(text);
    case "bigint":
      return asBigInt(text);
    case "boolean":
      return asBoolean(text);
    case "null":
      return text === "" || text === "null" ? null : undefined;
    case "Blob":
      return new Blob([text]);
  }
}

function asDate(raw: Raw, { check }: DateOutline): unknown {
  if (typeof raw !== "string") return undefined;
  const value = jsonValue(JSON.stringify(raw), check);
  return value instanceof Date ? value : undefined;
}

function asOwnScalar(raw: Raw, { sentAs, check }: OwnScalarOutline): unknown {
  if (typeof raw !== "string") return undefined;
  if (sentAs === "string") return jsonValue(JSON.stringify(raw), check);
  return asNumber(raw) === undefined ? undefined : jsonValue(raw, check);
}

/** The items of `a[0]=x&a[1]=y`, in the order of their indexes. */
function indexedItems(members: RawMembers): Raw[] | undefined {
  const keys = [...members.keys()];
  if (!keys.every((key) => INDEX.test(key))) return undefined;
  keys.sort((a, b) => Number(a) - Number(b));
  return keys.map((key) => members.get(key)!);
}

function asArray(raw: Raw, outline: ArrayOutline): unknown {
  const itemOutline = (index: number): Outline =>
    outline.prefixItems?.[index] ?? outline.items;
  const only = onlyItem(raw);
  if (typeof only === "string" && only.startsWith("[")) {
    // A list inside another value is written as JSON. Under a name that may be repeated, the text is an item if it can be.
    const item = Array.isArray(raw) ? read(only, itemOutline(0)) : undefined;
    const list = preferValid(
      [
        item === undefined ? undefined : [item],
        embeddedJsonValue(only, outline.check),
      ],
      outline.check,
    );
    if (list !== undefined) return list;
  }
  const items = raw instanceof Map ? indexedItems(raw) : [raw].flat();
  return items?.map((item, index) => convert(item, itemOutline(index)));
}

function asObject(raw: Raw, outline: ObjectOutline): unknown {
  if (typeof raw === "string" && raw.trimStart().startsWith("{")) {
    return embeddedJsonValue(raw, outline.check);
  }
  if (!(raw instanceof Map)) return undefined;
  return Object.fromEntries(
    [...raw].map(([key, member]) => [
      outline.check?.names?.programKey(key) ?? key,
      convert(member, propertyOutline(outline, key) ?? "unknown"),
    ]),
  );
}

/** Several members of a union may read the same members, so the work would otherwise double at each level. */
const unionValues = new WeakMap<RawMembers, Map<UnionOutline, unknown>>();

/** The first value that is valid, or else the first. */
function preferValid(
  values: readonly unknown[],
  check: Check | undefined,
): unknown {
  const present = values.filter((value) => value !== undefined);
  if (present.length < 2 || !check) return present[0];
  const index = present.findIndex((value) => check(value));
  return present[Math.max(index, 0)];
}

function bestReading(raw: Raw, { members, check }: UnionOutline): unknown {
  const values = members.map((member) => read(raw, member));
  const text = onlyItem(raw);
  if (typeof text !== "string" || !values.includes(text))
    return preferValid(values, check);
  // As a number or a boolean, `007` or `True` would lose its spelling, so the text comes before those.
  const exact = values.filter(
    (value) => typeof value === "object" || String(value) === text,
  );
  return preferValid([...exact, ...values], check);
}

function asUnion(raw: Raw, outline: UnionOutline): unknown {
  if (!(raw instanceof Map)) return bestReading(raw, outline);
  const known = unionValues.get(raw) ?? new Map<UnionOutline, unknown>();
  unionValues.set(raw, known);
  if (!known.has(outline)) known.set(outline, bestReading(raw, outline));
  return known.get(outline);
}

/** `undefined` where the raw value cannot have the outline's type. */
function read(raw: Raw, outline: Outline): unknown {
  const resolved = resolveOutline(outline);
  const only = onlyItem(raw);
  if (resolved === "unknown" || raw instanceof Typed) return untyped(raw);
  if (typeof resolved === "string") {
    if (typeof only === "string") return asScalar(only, resolved);
    return resolved === "Blob" && only instanceof Blob ? only : undefined;
  }
  switch (resolved.type) {
    case "Date":
      return asDate(only, resolved);
    case "scalar":
      return asOwnScalar(only, resolved);
    case "array":
      return asArray(raw, resolved);
    case "object":
      return asObject(only, resolved);
    case "union":
      return asUnion(raw, resolved);
  }
}

export function convert(raw: Raw, outline: Outline): unknown {
  const value = read(raw, outline);
  return value === undefined ? untyped(raw) : value;
}

/** Of several ways to read the same text, the first that is valid, or else the first that has the right type. */
export function convertBest(
  readings: readonly Raw[],
  outline: Outline,
  check: Check,
): unknown {
  const value = preferValid(
    readings.map((raw) => read(raw, outline)),
    check,
  );
  return value === undefined ? untyped(readings[0]!) : value;
}

/** Of several ways to read the same text, the first that can have the outline's type, or else the first. */
export function chooseReading(
  readings: readonly Raw[],
  outline: Outline,
): Raw | undefined {
  if (readings.length < 2) return readings[0];
  return (
    readings.find((raw) => read(raw, outline) !== undefined) ?? readings[0]
  );
}
