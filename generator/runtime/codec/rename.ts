// The one walk that renames keys, in both directions. It gives a copy.
import { inWireForm } from "../checks/revive.js";
import { asResponse, run, type Check } from "../checks/walk.js";
import { wireValue } from "../drift/defer.js";
import { isExactNumber } from "../wire/exact-number.js";
import {
  mappingOf,
  type Mapping,
  type NameRules,
  type UnionNames,
} from "./mapping.js";

/** Whose names a value has before it is renamed. */
export type Side = "wire" | "program";

type Keyed = Record<string, unknown>;

/** Goes before an undeclared key that the program would otherwise take for a declared one. */
const STRAY = "wire:";
const STRAY_MARKS = /^(?:wire:)+/;

type Choices = Map<NameRules, readonly UnionNames[]>;

/** The members of untagged unions that a value was read as, so that it is written back as the same. */
const readAs = /* @__PURE__ */ new WeakMap<object, Choices>();

/** The name on the other side for a key that no schema declares. */
export function undeclaredKey(
  key: string,
  mapping: Mapping,
  from: Side,
): string {
  const isMarked = key.startsWith(STRAY);
  const bare = isMarked ? key.replace(STRAY_MARKS, "") : key;
  if (!mapping.fieldsBy("program").has(bare)) return key;
  return from === "wire" ? STRAY + key : key.slice(STRAY.length);
}

function taggedMembers(
  value: object,
  { any, tag }: NameRules,
  from: Side,
): UnionNames[] {
  const sent = wireValue(value, tag![from === "wire" ? 0 : 1]);
  const withTags = (
    test: (tags: readonly unknown[]) => boolean,
  ): UnionNames[] => any!.filter(([tags]) => test(tags as readonly unknown[]));
  const named = withTags((tags) => tags.includes(sent));
  if (named.length > 0 || sent === undefined) return named;
  return withTags((tags) => tags.length === 0);
}

/** Scalars may still be in their wire form, or be so already. A deferred property throws. */
function passesAs(check: Check, value: unknown): boolean {
  try {
    const source = { digitsAt: String };
    return inWireForm(source, () => asResponse(true, () => run(check, value)));
  } catch {
    return false;
  }
}

function fittingMembers(
  value: object,
  union: NameRules,
  from: Side,
): readonly UnionNames[] {
  const known = readAs.get(value)?.get(union);
  if (known && from === "wire") return known;
  const fitting = union.any!.filter(([check, names]) =>
    passesAs(
      check as Check,
      from === "wire" ? renameKeys(value, mappingOf([names]), from) : value,
    ),
  );
  if (from === "wire") {
    // Where unions nest, the trials would otherwise multiply at each level.
    readAs.set(value, (readAs.get(value) ?? new Map()).set(union, fitting));
    return fitting;
  }
  const still = known?.filter((member) => fitting.includes(member));
  if (still?.length) return still;
  return fitting.length > 0 ? fitting : (known ?? []);
}

/** The mapping with its unions decided. Every member that the value fits counts, or all where it fits none. */
export function mappingFor(
  value: object,
  open: Mapping,
  from: Side,
  isAsRead = false,
): Mapping {
  let mapping = open;
  for (let union = mapping.union; union; union = mapping.union) {
    const members = union.tag
      ? taggedMembers(value, union, from)
      : ((isAsRead ? readAs.get(value)?.get(union) : undefined) ??
        fittingMembers(value, union, from));
    mapping = mapping.choosing(members.length > 0 ? members : union.any!);
  }
  return mapping;
}

function setKey(copy: Keyed, key: string, value: unknown): void {
  if (key !== "__proto__") copy[key] = value;
  else
    Object.defineProperty(copy, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

/** What becomes of one key of an object. */
interface Slot {
  readonly key: string;
  readonly name: string;
  readonly inner: Mapping | undefined;
  /** A program that gives a property under both its names means the one under this key. */
  readonly rival: string | undefined;
}

function slotOf(key: string, mapping: Mapping, from: Side): Slot {
  const field = mapping.fieldsBy(from).get(key);
  if (field) {
    const name = from === "wire" ? field.program : field.wire;
    return { key, name, inner: field.inner, rival: undefined };
  }
  const name = undeclaredKey(key, mapping, from);
  const inner = mapping.hasEntries ? mapping.ofProperty(name) : undefined;
  const rival =
    from === "program"
      ? mapping.fieldsBy("wire").get(name)?.program
      : undefined;
  return { key, name, inner, rival };
}

/** The objects at one place mostly have the same keys in the same order, so the last one's slots are kept. */
const lastSlots = {
  wire: /* @__PURE__ */ new WeakMap<Mapping, Slot[]>(),
  program: /* @__PURE__ */ new WeakMap<Mapping, Slot[]>(),
};

function renameProperties(value: Keyed, mapping: Mapping, from: Side): Keyed {
  let slots = lastSlots[from].get(mapping);
  if (!slots) lastSlots[from].set(mapping, (slots = []));
  const keys = Object.keys(value);
  const members = Object.values(value);
  const copy: Keyed = {};
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    let slot = slots[index];
    if (slot?.key !== key) slot = slots[index] = slotOf(key, mapping, from);
    const { name, inner, rival } = slot;
    if (rival !== undefined && value[rival] !== undefined) continue;
    const member = members[index];
    setKey(copy, name, inner ? renameKeys(member, inner, from) : member);
  }
  return copy;
}

/** What JSON would write for a program's object. A `Date`, a file and the like have no keys to rename. */
function dataOf(value: object): object | undefined {
  if (Symbol.toStringTag in value || isExactNumber(value)) return undefined;
  // An object with deferred properties has this method too, unless its own data hides it.
  const own = wireValue(value, "toJSON");
  const toJSON =
    typeof own === "function" ? own : Object.getPrototypeOf(value)?.toJSON;
  const data = typeof toJSON === "function" ? toJSON.call(value) : value;
  return typeof data === "object" && data ? data : undefined;
}

export function renameKeys(
  value: unknown,
  open: Mapping | undefined,
  from: Side,
): unknown {
  if (!open || typeof value !== "object" || value === null) return value;
  const data = from === "wire" ? value : dataOf(value);
  if (!data) return value;
  const mapping = open.union ? mappingFor(value, open, from) : open;
  const copy = Array.isArray(data)
    ? data.map((item, index) => renameKeys(item, mapping.ofItem(index), from))
    : renameProperties(data as Keyed, mapping, from);
  const choices = open.union && from === "wire" && readAs.get(value);
  if (choices) readAs.set(copy, choices);
  return copy;
}
