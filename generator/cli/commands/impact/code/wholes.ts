import type ts from "typescript";
import { PLACE } from "../../diff/sites.js";
import { compare, enumsOf, readEach } from "./comparisons.js";
import { write } from "./deeds.js";
import { where, type Flow } from "./flow.js";
import { isLiteral } from "./origins.js";
import type { Scope } from "./scope.js";
import { isEnumerated, isOptional, literalsOf } from "./types.js";

/** What a flow does with a named type or an enum as a whole. */
export function relateWhole(
  scope: Scope,
  source: ts.Type,
  target: ts.Type,
  flow: Flow,
): void {
  const { origin } = flow;
  if (source === target && !(origin && isLiteral(origin))) return;
  const definition = scope.exports.definitionOf(
    scope.checker.getNonNullableType(target),
  );
  if (origin && source.isLiteral())
    compare(scope, enumsOf(scope, target), literalsOf(source), {
      node: origin,
    });
  else if (origin && definition && isLiteral(origin)) {
    const held = scope.labels.heldBy(PLACE.definition(definition.id), [
      definition.schema,
    ]);
    write(scope, held, (depth) => scope.values.of(origin, depth), where(flow));
  }
  if (isEnumerated(target) && enumsOf(scope, target).length === 0)
    readEach(scope, enumsOf(scope, source), { node: flow.node });
  // A table with a key for each value of an enum.
  if (!origin || !isLiteral(origin)) return;
  const keyed = (type: ts.Type): ts.Type[] =>
    (type.aliasTypeArguments ?? []).flatMap((one, index) =>
      index === 0 ? [one, ...keyed(one)] : [],
    );
  const enums = keyed(target).flatMap((one) => enumsOf(scope, one));
  for (const { name } of origin.properties)
    if (name)
      compare(scope, enums, scope.types.keysOf(name) ?? [], { node: name });
  if (!target.getProperties().some(isOptional))
    readEach(scope, enums, { node: flow.node });
}
