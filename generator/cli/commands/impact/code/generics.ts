// Generic functions whose bodies cannot be read. They take a value under its own type, and may still look into it.
import ts from "typescript";
import type { Place } from "../../diff/sites.js";
import type { Circumstances } from "../touches.js";
import { enumsOf } from "./comparisons.js";
import { operationsBehind } from "./provenance.js";
import type { Scope } from "./scope.js";
import type { Sight } from "./sight.js";
import { eachNode } from "./syntax.js";
import { hasObjectFlag, isOpaque, literalsOf, partsOf } from "./types.js";

/** How many objects and lists may lie around a value. */
const MOST_WRAPPERS = 4;

/** What a type holds outermost of all that the spec describes, and the functions on the way there. */
interface Contents {
  readonly places: Set<Place>;
  readonly properties: ts.Symbol[];
  readonly functions: ts.Signature[];
}

function contentsOf(scope: Scope, sight: Sight, root: ts.Type): Contents {
  const { checker, labels, types, origins } = scope;
  const found: Contents = { places: new Set(), properties: [], functions: [] };
  const innerOf = (type: ts.Type): readonly ts.Type[] => {
    const isLibrary = origins.isLibrary(type.getSymbol()?.declarations?.[0]);
    if (
      checker.isTupleType(type) ||
      (isLibrary && !hasObjectFlag(type, ts.ObjectFlags.Mapped))
    )
      return types.typeArgumentsOf(type);
    found.functions.push(...type.getCallSignatures());
    // A property with a symbol for its key only marks a type.
    const own = type
      .getProperties()
      .filter(({ name }) => !name.startsWith("__@"));
    const fields = own.flatMap((one) => labels.fieldsOf(one));
    if (fields.length === 0)
      return [
        ...own.map((one) => checker.getTypeOfSymbol(one)),
        ...types.indexedOf(type),
      ];
    found.properties.push(...own);
    for (const { held } of fields) if (held[0]) found.places.add(held[0].place);
    return [];
  };
  const depths = new Map([[root, 0]]);
  for (const [type, depth] of depths) {
    for (const { place } of enumsOf(scope, type)) found.places.add(place);
    const isWorthOpening = depth < 2 || sight.carries(type);
    if (depth > MOST_WRAPPERS || !isWorthOpening) continue;
    for (const member of types.membersOf(type))
      for (const inner of types.isObject(member) ? innerOf(member) : [])
        if (!depths.has(inner)) depths.set(inner, depth + 1);
  }
  return found;
}

/** Whether a parameter could take the name of a field. */
function takesText({ checker }: Scope, sight: Sight, type: ts.Type): boolean {
  const bound = checker.getBaseConstraintOfType(type) ?? type;
  return (
    !sight.carries(type) &&
    partsOf(bound).some(
      (part) => isOpaque(part) || part.flags & ts.TypeFlags.StringLike,
    )
  );
}

/** Whether a result has the value under its type, and no other way to look into it. */
function givesBack(
  scope: Scope,
  sight: Sight,
  given: Contents,
  result: ts.Type,
): boolean {
  const { places, functions } = contentsOf(scope, sight, result);
  return (
    given.places.size > 0 &&
    [...given.places].every((place) => places.has(place)) &&
    !functions
      .flatMap((one) => scope.types.parametersOf(one))
      .some((type) => takesText(scope, sight, type))
  );
}

/** The words of the text among a call's arguments, as in `get(order, "ship.city")`. Absent where one is not known. */
function wordsIn(
  { checker, types }: Scope,
  values: readonly ts.Node[],
): string[] | undefined {
  const texts: unknown[] = [];
  for (const value of values) {
    const type = checker.getTypeAtLocation(value);
    if (type.getCallSignatures().length > 0) continue;
    const listed = ts.isArrayLiteralExpression(value)
      ? value.elements.map((one) => checker.getTypeAtLocation(one))
      : (types.elementsOf(type) ?? [type]);
    const parts = listed.flatMap(partsOf);
    if (parts.some(({ flags }) => flags & ts.TypeFlags.String))
      return undefined;
    texts.push(...parts.flatMap(literalsOf));
    eachNode(value, (node) => {
      if (ts.isStringLiteralLike(node)) texts.push(node.text);
    });
  }
  return texts.flatMap((text) => [String(text), ...String(text).split(/\W/)]);
}

/**
 * `value` is one of the `values` that a package's function is given. `result` is absent for the standard library, which
 * keeps nothing that its types do not show.
 */
export function passThrough(
  scope: Scope,
  sight: Sight,
  value: ts.Node,
  values: readonly ts.Node[],
  result: ts.Type | undefined,
): void {
  const { checker, types } = scope;
  const source = checker.getTypeAtLocation(value);
  if (!sight.carries(source)) return;
  const where: Circumstances = {
    node: value,
    doubt: result ? "package" : "key",
    operations: () => operationsBehind(scope, value),
  };
  const direct = contentsOf(scope, sight, source);
  // A handle, such as a context, has the value only as a type argument.
  const [handled] = direct.places.size > 0 ? [] : types.typeArgumentsOf(source);
  const given = handled ? contentsOf(scope, sight, handled) : direct;
  const words = wordsIn(scope, values);
  if (!words || (result && !givesBack(scope, sight, given, result)))
    return sight.lose(source, "out", where, true);
  for (const property of given.properties) {
    if (!words.includes(property.name)) continue;
    sight.loseProperty(property, "out", where);
    sight.lose(checker.getTypeOfSymbol(property), "out", where, true);
  }
}
