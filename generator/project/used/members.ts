// Which members of an object such as the SDK the code reads. The object can be passed anywhere, and its type may not
// have been generated yet, so this goes by names alone and errs on the side of keeping.
import ts from "typescript";
import type { Holder, Subject } from "../../plan/names/entries.js";
import { append, closureOf } from "../../support/collections.js";
import type { Original } from "./modules.js";
import { keyOf, memberRead, nodesOf } from "./syntax.js";

function isComputed(node: ts.Node): node is ts.ElementAccessExpression {
  return (
    ts.isElementAccessExpression(node) &&
    !ts.isStringLiteralLike(node.argumentExpression)
  );
}

/** What a node reads, if it is a read of a member. */
function readsAt(node: ts.Node): string[] | undefined {
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    const key = keyOf(node.propertyName ?? node.name);
    return key === undefined ? undefined : [key, `${key}.?`];
  }
  // As in `pets[key]()`, where the group has been given a name.
  if (
    ts.isCallExpression(node) &&
    isComputed(node.expression) &&
    ts.isIdentifier(node.expression.expression)
  )
    return [`${node.expression.expression.text}.*`];
  const name = node.parent && memberRead(node);
  if (!name || name.pos < node.end) return undefined;
  const read = node.parent;
  const isOpen = isComputed(read.parent) && read.parent.expression === read;
  const next = memberRead(read)?.text ?? (isOpen ? "*" : "?");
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

/** The last name in what gives a value or a type, as `sdk` is in `await this.sdk()`. */
function lastNameIn(node: ts.Node | undefined): string | undefined {
  if (!node || ts.isIdentifier(node) || ts.isPrivateIdentifier(node))
    return node?.text;
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  if (ts.isTypeReferenceNode(node)) return lastNameIn(node.typeName);
  if (ts.isQualifiedName(node)) return node.right.text;
  if (ts.isArrowFunction(node)) return lastNameIn(node.type ?? node.body);
  const isSame =
    ts.isCallExpression(node) ||
    ts.isAwaitExpression(node) ||
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node);
  return isSame ? lastNameIn(node.expression) : undefined;
}

/** The name that a node gives to something, and then what it gives it to. */
function namingAt(node: ts.Node): (ts.Node | undefined)[] | undefined {
  if (
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.EqualsToken
  )
    return [node.left, node.right];
  if (ts.isReturnStatement(node))
    return [
      ts.getNameOfDeclaration(ts.findAncestor(node, ts.isFunctionLike)),
      node.expression,
    ];
  const { name, propertyName, type, initializer } = node as Partial<
    Record<"name" | "propertyName" | "type" | "initializer", ts.Node>
  >;
  return name && [name, propertyName, type, initializer];
}

/** The object whose keys a node computes or goes through. */
function openedAt(node: ts.Node): ts.Node | undefined {
  if (isComputed(node) || ts.isForInStatement(node)) return node.expression;
  return ts.isCallExpression(node) &&
    /^Object\.(?:keys|values|entries)$/.test(node.expression.getText())
    ? node.arguments[0]
    : undefined;
}

/** Where any member may be read from an object that one of these imports gives, under whatever name. */
export function wholeReads(
  files: readonly ts.SourceFile[],
  imported: readonly string[],
): ts.Node[] {
  if (imported.length === 0) return [];
  const later = new Map<string, string[]>();
  for (const naming of files.flatMap((file) => nodesOf(file, namingAt))) {
    const [name, ...earlier] = naming.map(lastNameIn);
    for (const one of earlier) if (name && one) append(later, one, name);
  }
  const names = closureOf(imported, (name) => later.get(name) ?? []);
  return files
    .flatMap((file) => nodesOf(file, openedAt))
    .filter((node) => names.has(lastNameIn(node) ?? ""));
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
