import { isRecord } from "../../../../support/json.js";
import type { SpecNode } from "../../../../spec/load/node.js";

/** An action of an Overlay, with the node of the mended document that it changes. */
export type Action = { readonly node: SpecNode; readonly target: string } & (
  { readonly update: unknown } | { readonly remove: true }
);

/** A scalar as JSONPath writes it. */
function literal(value: unknown): string {
  const json = JSON.stringify(value);
  if (typeof value !== "string") return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (part) => (part === '\\"' ? '"' : part === "'" ? "\\'" : part))}'`;
}

function pathOf({ parent, key }: SpecNode): string {
  if (!parent) return "$";
  if (Array.isArray(parent.value)) return `${pathOf(parent)}[${key}]`;
  return (
    pathOf(parent) +
    (/^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${literal(key)}]`)
  );
}

function isScalar(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

/** A mend removes scalars from a list, appends to it, or changes its items in place. */
function listActions(before: unknown[], node: SpecNode): Action[] {
  const after = node.value as unknown[];
  const target = pathOf(node);
  const present = new Set(after);
  const gone = before.filter((item) => isScalar(item) && !present.has(item));
  const kept = before.filter((item) => !gone.includes(item));
  const actions: Action[] = [];
  if (gone.length > 0) {
    const filter = gone.map((item) => `@ == ${literal(item)}`).join(" || ");
    actions.push({ node, target: `${target}[?${filter}]`, remove: true });
  }
  actions.push(
    ...kept.flatMap((item, index) => actionsFor(item, node.get(String(index)))),
  );
  if (after.length > kept.length)
    actions.push({ node, target, update: after.slice(kept.length) });
  return actions;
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

function mappingActions(
  before: Record<string, unknown>,
  node: SpecNode,
): Action[] {
  const removals: Action[] = [];
  const inner: Action[] = [];
  const updates: [string, unknown][] = [];
  for (const key of new Set([
    ...Object.keys(before),
    ...Object.keys(node.value as object),
  ])) {
    const old = Object.hasOwn(before, key) ? before[key] : undefined;
    const member = node.get(key);
    if (Object.is(old, member.value)) continue;
    if (isEditable(old, member.value)) {
      inner.push(...actionsFor(old, member));
      continue;
    }
    // An update replaces a scalar by a scalar. Anything else has to be removed first.
    const isOverwritten =
      member.exists && isScalar(old) && isScalar(member.value);
    if (old !== undefined && !isOverwritten)
      removals.push({ node, target: pathOf(member), remove: true });
    if (member.exists) updates.push([key, member.value]);
  }
  const update = Object.fromEntries(updates);
  return [
    ...removals,
    ...(updates.length > 0 ? [{ node, target: pathOf(node), update }] : []),
    ...inner,
  ];
}

/** The fewest actions that turn the value `before` into that of `node`. */
export function actionsFor(before: unknown, node: SpecNode): Action[] {
  if (Array.isArray(before)) return listActions(before, node);
  return isRecord(before) ? mappingActions(before, node) : [];
}
