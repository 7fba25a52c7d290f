// Which members of an object such as the SDK the code reads. The object can be passed anywhere, and its type may not
// have been generated yet, so this goes by names alone and errs on the side of keeping.
import ts from "typescript";
import type { Holder, Subject } from "../../plan/names/entries.js";
import type { Original } from "./modules.js";
import { keyOf, memberRead, nodesOf } from "./syntax.js";

/** What a node reads, if it is a read of a member. */
function readsAt(node: ts.Node): string[] | undefined {
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    const key = keyOf(node.propertyName ?? node.name);
    return key === undefined ? undefined : [key, `${key}.?`];
  }
  const name = node.parent && memberRead(node);
  if (!name || name.pos < node.end) return undefined;
  const read = node.parent;
  const isComputed =
    ts.isElementAccessExpression(read.parent) &&
    read.parent.expression === read;
  const next = memberRead(read)?.text ?? (isComputed ? "*" : "?");
  return [name.text, `${name.text}.${next}`];
}

/** Each name that is read from any object, alone and with what is read from it next: a name, `*` for a computed one, or `?` where it is passed on. */
export function memberReads(
  originals: ReadonlyMap<ts.SourceFile, Original>,
): string[] {
  const reads = [...originals].flatMap(([file, { text, isComponent }]) => [
    ...nodesOf(file, readsAt).flat(),
    // A template is no TypeScript.
    ...(isComponent
      ? (text.match(/(?<=\.)[\p{ID_Continue}$]+/gu) ?? [])
      : []
    ).flatMap((name) => [name, `${name}.?`]),
  ]);
  return [...new Set(reads)].sort();
}

/** The operations of the members that are read from a holder's object. */
export function membersUsed(
  holder: Holder,
  members: ReadonlyMap<string, Subject>,
  reads: ReadonlySet<string>,
): Subject[] {
  const used = new Map<string, Subject[]>();
  const inSight = new Map<string, Subject>();
  for (const [path, operation] of members) {
    if (!path.startsWith(holder.path)) continue;
    const group = path.slice(0, path.indexOf(".") + 1);
    const isPassedOn = group === holder.path || reads.has(`${group}?`);
    if (isPassedOn && group && !inSight.has(group))
      inSight.set(group, operation);
    const isRead =
      reads.has(path) ||
      reads.has(`${group}*`) ||
      (isPassedOn && reads.has(path.slice(group.length)));
    if (isRead) used.set(group, [...(used.get(group) ?? []), operation]);
  }
  // A group exists only with a method, and code that names it must compile.
  const firsts = [...inSight].flatMap(([group, first]) =>
    used.has(group) ? [] : [first],
  );
  return [...[...used.values()].flat(), ...firsts];
}
