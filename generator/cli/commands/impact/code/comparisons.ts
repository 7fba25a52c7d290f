// Code that names a value of an enum, or a tag.
import ts from "typescript";
import { closureOf } from "../../../../support/collections.js";
import { PLACE, type Place } from "../../diff/sites.js";
import type { Circumstances } from "../touches.js";
import { compareEnvelope } from "./envelopes.js";
import { holderOf, operationsBehind } from "./provenance.js";
import type { Scope } from "./scope.js";
import { nameIn, presenceTestAt, symbolAt } from "./syntax.js";
import { isEnumerated, literalsOf } from "./types.js";

/** A place that a value may be from. */
export type Candidate = { readonly place: Place } & Pick<
  Circumstances,
  "doubt" | "isGuess"
>;

const EQUALITIES = [
  ts.SyntaxKind.EqualsEqualsEqualsToken,
  ts.SyntaxKind.ExclamationEqualsEqualsToken,
  ts.SyntaxKind.EqualsEqualsToken,
  ts.SyntaxKind.ExclamationEqualsToken,
];

const RESPELLINGS = ["toString", "toLowerCase", "toUpperCase", "trim"];

const TEXT_TESTS = ["startsWith", "endsWith", "match", "search", "test"];

const SEARCHES = ["includes", "has", "get", "indexOf", "lastIndexOf"];

/** The enums whose values a type has. */
export function enumsOf(
  { exports, labels, checker }: Scope,
  type: ts.Type,
): Candidate[] {
  if (!type.isUnion() || literalsOf(type).length === 0) return [];
  const own = type.aliasSymbol ? type : checker.getNonNullableType(type);
  const definition = exports.definitionOf(own);
  if (definition)
    return labels
      .heldBy(PLACE.definition(definition.id), [definition.schema])
      .map(({ place }) => ({ place }));
  const places = new Set(labels.enumsLike(own));
  return [...places].map((place) => ({
    place,
    isGuess: true,
    doubt: places.size > 1 ? "lookalike" : undefined,
  }));
}

/** The value of `String(value)` or `value.toLowerCase()`. */
function respelledBy({ checker }: Scope, node: ts.Node): ts.Node[] {
  if (!ts.isCallExpression(node)) return [];
  const { expression } = node;
  if (
    checker.getTypeAtLocation(expression).getSymbol()?.name ===
    "StringConstructor"
  )
    return [...node.arguments];
  return ts.isPropertyAccessExpression(expression) &&
    RESPELLINGS.includes(expression.name.text)
    ? [expression.expression]
    : [];
}

function candidatesOf(scope: Scope, node: ts.Node): Candidate[] {
  const { origins, types, labels, checker } = scope;
  const behind = closureOf(origins.of(node), (one) =>
    [...origins.everGivenTo(one), ...respelledBy(scope, one)].flatMap(
      (earlier) => origins.of(earlier),
    ),
  );
  const fields = [node, ...behind]
    .flatMap((one) => types.propertiesAt(one))
    .flatMap((one) => labels.fieldsOf(one));
  if (fields.length > 0)
    return fields.flatMap(({ held }) => held.map(({ place }) => ({ place })));
  return [node, ...behind].flatMap((one) => {
    // Its own type may have been narrowed.
    const symbol = symbolAt(one, checker);
    const type = symbol
      ? checker.getTypeOfSymbol(symbol)
      : checker.getTypeAtLocation(one);
    return (types.elementsOf(type) ?? [type]).flatMap((element) =>
      enumsOf(scope, element),
    );
  });
}

export function compare(
  { touches }: Scope,
  candidates: readonly Candidate[],
  values: readonly unknown[],
  where: Circumstances,
): void {
  for (const { place, ...rest } of candidates)
    for (const value of values)
      touches.add(place, { kind: "compare", value }, { ...rest, ...where });
}

/** Code depends on every value, a new one too. */
export function readEach(
  { touches }: Scope,
  candidates: readonly Candidate[],
  where: Circumstances,
): void {
  for (const { place, ...rest } of candidates)
    touches.add(place, { kind: "read" }, { ...rest, ...where });
}

/** The literals that an expression was made of. A field's type lists values too, but its reader names none. */
function literalsBehind(scope: Scope, node: ts.Node): unknown[] {
  const { origins, checker } = scope;
  const behind = closureOf(origins.of(node), (origin) => {
    const parts = ts.isNewExpression(origin)
      ? origin.arguments
      : (origins.elementsOf(origin) ?? [holderOf(scope, origin) ?? []].flat());
    return parts?.flatMap((part) => origins.of(part)) ?? [];
  });
  return [...behind]
    .map((origin) => checker.getTypeAtLocation(origin))
    .filter((type) => !type.isUnion())
    .flatMap(literalsOf);
}

function compareSides(
  scope: Scope,
  subject: ts.Node,
  other: ts.Node,
  node: ts.Node,
): void {
  const isRecased =
    ts.isCallExpression(subject) &&
    nameIn(subject.expression).getText().endsWith("Case");
  const values = literalsBehind(scope, other).flatMap((value) =>
    isRecased && typeof value === "string"
      ? [value.toLowerCase(), value.toUpperCase()]
      : [value],
  );
  if (values.length === 0) return;
  compare(scope, candidatesOf(scope, subject), values, {
    node,
    operations: () => operationsBehind(scope, subject),
  });
  for (const origin of scope.origins.of(subject))
    compareEnvelope(scope, origin, values, node);
}

/** What a call such as `list.includes(value)` or `Object.is(a, b)` compares. */
export function searchIn(
  { origins }: Scope,
  node: ts.Node,
): [ts.Node, ts.Node] | undefined {
  if (
    !origins.callsLibrary(node) ||
    !ts.isPropertyAccessExpression(node.expression)
  )
    return undefined;
  const { name, expression } = node.expression;
  const [first, second] = node.arguments;
  if (name.text === "is") return first && second && [first, second];
  const isSearch =
    SEARCHES.includes(name.text) && (name.text !== "get" || !second);
  return first && isSearch ? [expression, first] : undefined;
}

/** A table or a `switch` must have an answer for each value, and a table's keys name values. */
function scanLookup(
  scope: Scope,
  table: ts.Node | undefined,
  key: ts.Node,
): void {
  const { checker, origins } = scope;
  const candidates = candidatesOf(scope, key);
  const where = { node: key, operations: () => operationsBehind(scope, key) };
  readEach(scope, candidates, where);
  if (!table || candidates.length === 0) return;
  for (const one of [table, ...origins.of(table)]) {
    for (const { name, declarations: [node] = [] } of checker
      .getTypeAtLocation(one)
      .getProperties())
      if (node && origins.isOwn(node))
        compare(scope, candidates, [name], { ...where, node });
  }
}

export function scanComparison(scope: Scope, node: ts.Node): void {
  const isEquality =
    ts.isBinaryExpression(node) && EQUALITIES.includes(node.operatorToken.kind);
  const sides = isEquality ? [node.left, node.right] : searchIn(scope, node);
  if (sides) {
    compareSides(scope, sides[0]!, sides[1]!, sides[1]!);
    compareSides(scope, sides[1]!, sides[0]!, sides[1]!);
  } else if (
    ts.isCallExpression(node) &&
    ts.isPropertyAccessExpression(node.expression) &&
    TEXT_TESTS.includes(node.expression.name.text) &&
    scope.origins.callsLibrary(node)
  ) {
    for (const one of [node.expression.expression, ...node.arguments])
      if (isEnumerated(scope.checker.getTypeAtLocation(one)))
        readEach(scope, candidatesOf(scope, one), { node: one, doubt: "text" });
  } else if (ts.isCaseClause(node)) {
    compareSides(
      scope,
      node.parent.parent.expression,
      node.expression,
      node.expression,
    );
  } else if (ts.isSwitchStatement(node)) {
    scanLookup(scope, undefined, node.expression);
  } else if (ts.isElementAccessExpression(node)) {
    scanLookup(scope, node.expression, node.argumentExpression);
  } else {
    const [table, key] = presenceTestAt(node) ?? [];
    if (key) scanLookup(scope, table, key);
  }
}
