import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../../support/json.js";
import type { SpecNode } from "../../../../spec/load/node.js";
import { MARK } from "../../../../spec/load/overlay.js";
import { setMember } from "../../../../spec/load/parsed.js";
import { fieldsOf, type Fields } from "../changes/change.js";
import {
  equals,
  filter,
  isScalar,
  literal,
  sameKind,
  segment,
  type Conditions,
} from "./conditions.js";
import { selectionOf, type Selection } from "./targets.js";

type Edit = Selection &
  ({ readonly update: unknown } | { readonly remove: true });

/** An action of an Overlay, with the node of the mended document that it changes. */
export type Action = Edit & { readonly node: SpecNode };

const isMarked: Conditions = (query) => [query + segment(MARK)];

/** The mark is on one node alone, so nothing else need be asked of the members on the way to it. */
function select(current: SpecNode, when: Conditions, suffix = ""): Selection {
  return selectionOf(
    current,
    when,
    suffix,
    when === isMarked ? () => [] : undefined,
  );
}

// Each of these edits also changes `current`, since the next target must select what the action leaves behind.

function update(current: SpecNode, fields: Fields, when: Conditions): Edit {
  const selection = select(current, when);
  for (const [key, value] of Object.entries(fields))
    setMember(fieldsOf(current), key, structuredClone(value));
  return { ...selection, update: fields };
}

function remove(current: SpecNode, key: string, when: Conditions): Edit {
  const selection = select(current, when, segment(key));
  delete fieldsOf(current)[key];
  return { ...selection, remove: true };
}

/** Holds while the node is of the same kind, and has under these keys what it has when the target is written. */
function asItIs(current: SpecNode, keys: readonly string[]): Conditions {
  return (query) => [
    ...sameKind(query, current),
    ...keys.flatMap((key) =>
      equals(query + segment(key), current.get(key).value),
    ),
  ];
}

/** Whether one value becomes the other by edits inside it. A list cannot lose an object or change an item's kind so. */
function isEditable(before: unknown, after: unknown): boolean {
  if (isRecord(before)) return isRecord(after);
  if (!Array.isArray(before) || !Array.isArray(after)) return false;
  if (before.every(isScalar) && after.every(isScalar)) return true;
  return before.every(
    (item, index) =>
      Object.is(item, after[index]) || isEditable(item, after[index]),
  );
}

/** Whether a union has become the first member of a new one, which is no edit of its own first member. */
function isWrapped(current: SpecNode, mended: SpecNode): boolean {
  const nests = (list: SpecNode): boolean => list.get("0").get("anyOf").exists;
  return current.key === "anyOf" && nests(mended) && !nests(current);
}

/** A mend changes the items of a list in place, appends to it, or removes scalars from it. */
function listActions(current: SpecNode, mended: SpecNode): Action[] {
  const [list, after] = [current.value, mended.value] as [unknown[], unknown[]];
  const holder = current.parent!;
  const step = segment(current.key);
  const gone = list.filter((item) => isScalar(item) && !after.includes(item));
  const added = after.slice(list.length - gone.length);

  const changed = current
    .items()
    .filter(
      ({ key, value }) =>
        !isScalar(value) && !isDeepStrictEqual(value, mended.get(key).value),
    );
  // One target selects all equal members.
  const inner = changed
    .filter(
      (item) =>
        item ===
        changed.find(({ value }) => isDeepStrictEqual(value, item.value)),
    )
    .flatMap((item) => actionsFor(item, mended.get(item.key)));

  const edits = added.map((item): Edit => {
    // A member that the spec gains may be this very one, behind a reference.
    const isNew: Conditions = (query) => [
      ...sameKind(query, holder),
      isScalar(item)
        ? `!${query}${step}${filter(equals("@", item))}`
        : `length(${query}${step}) == ${list.length}`,
    ];
    const selection = selectionOf(holder, isNew, step);
    list.push(structuredClone(item));
    return { ...selection, update: [item] };
  });
  if (gone.length > 0) {
    const any = gone.map((item) => `@ == ${literal(item)}`).join(" || ");
    const when = added.length > 0 ? asItIs(holder, [current.key]) : () => [];
    const selection = selectionOf(holder, when, step + filter([any]));
    edits.push({ ...selection, remove: true });
    list.splice(0, list.length, ...list.filter((item) => !gone.includes(item)));
  }
  return [...inner, ...edits.map((edit) => ({ ...edit, node: mended }))];
}

/** Sets and removes members of a mapping, all or none. `fields` are the new values, and `stale` the keys to remove. */
function replaceMembers(
  current: SpecNode,
  fields: Fields,
  stale: readonly string[],
): Edit[] {
  const written = Object.keys(fields);
  const asItStands = asItIs(current, [...stale, ...written]);
  if (!stale.some((key) => written.includes(key))) {
    return [
      ...(written.length > 0 ? [update(current, fields, asItStands)] : []),
      ...stale.map((key) => remove(current, key, asItStands)),
    ];
  }
  // Once a member is removed, nothing shows what it was. So the node is marked first.
  return [
    update(current, { [MARK]: true }, asItStands),
    ...stale.map((key) => remove(current, key, isMarked)),
    update(current, fields, isMarked),
    remove(current, MARK, isMarked),
  ];
}

function mappingActions(current: SpecNode, mended: SpecNode): Action[] {
  const stale: string[] = [];
  const edited: string[] = [];
  const fields: Fields = {};
  for (const key of new Set(
    [current, mended].map(fieldsOf).flatMap(Object.keys),
  )) {
    const [old, member] = [current.get(key), mended.get(key)];
    if (Object.is(old.value, member.value)) continue;
    if (isEditable(old.value, member.value) && !isWrapped(old, member)) {
      edited.push(key);
      continue;
    }
    // An update replaces a scalar by a scalar. Anything else has to be removed.
    const isOverwritten =
      member.exists && isScalar(old.value) && isScalar(member.value);
    if (old.exists && !isOverwritten) stale.push(key);
    if (member.exists) setMember(fields, key, member.value);
  }
  return [
    ...replaceMembers(current, fields, stale).map((edit) => ({
      ...edit,
      node: mended,
    })),
    ...edited.flatMap((key) => actionsFor(current.get(key), mended.get(key))),
  ];
}

/** The actions that turn the value of `current` into that of `mended`. They are carried out on `current`. */
export function actionsFor(current: SpecNode, mended: SpecNode): Action[] {
  return Array.isArray(current.value)
    ? listActions(current, mended)
    : mappingActions(current, mended);
}
