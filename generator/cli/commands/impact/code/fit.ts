// How a given type fits an expected one.
import ts from "typescript";
import type { Place } from "../../diff/sites.js";
import type { Scope } from "./scope.js";
import {
  hasObjectFlag,
  isEnumerated,
  isGeneric,
  isOpaque,
  isOptional,
  literalsOf,
} from "./types.js";

export function isSameProperty(a: ts.Symbol, b: ts.Symbol): boolean {
  return a.declarations?.every((one) => b.declarations?.includes(one)) ?? false;
}

/** Whether a type lets code leave out what the client's own type asks for, or may come to ask for. */
export function isPartial(type: ts.Type): boolean {
  const alias = type.aliasSymbol?.name;
  if (
    !hasObjectFlag(type, ts.ObjectFlags.Mapped) ||
    alias === "Omit" ||
    alias === "Readonly"
  )
    return false;
  return alias === "Pick" || type.getProperties().every(isOptional);
}

/** The members of the expected union that a value is meant for. */
export function fitting(
  scope: Scope,
  source: ts.Type,
  targets: readonly ts.Type[],
  origin: ts.Node | undefined,
): ts.Type[] {
  const { checker, types } = scope;
  const objects = targets.filter(
    (one) => types.isObject(one) || isOpaque(one) || isGeneric(one),
  );
  if (objects.length < 2) return objects;
  const valuesAt = (name: string): unknown[] => {
    const given = origin
      ? scope.origins.memberOf(origin, name)
      : ["unknown" as const];
    return given
      .flatMap((one) =>
        typeof one === "object"
          ? [checker.getTypeAtLocation(one)]
          : types.at([source], name),
      )
      .flatMap(literalsOf);
  };
  const alike = objects.filter(
    (target) =>
      !types.elementsOf(source) === !types.elementsOf(target) &&
      target.getProperties().every((property) => {
        const type = checker.getTypeOfSymbol(property);
        const values = isEnumerated(type) ? valuesAt(property.name) : [];
        return (
          values.length === 0 ||
          values.some((value) => literalsOf(type).includes(value))
        );
      }),
  );
  const assignable = alike.filter((target) =>
    checker.isTypeAssignableTo(source, target),
  );
  return [assignable, alike, objects].find(({ length }) => length > 0)!;
}

/** The objects that a value is, or copies whole. What they gain, it gains too. */
export function inheritedOwners(
  { checker, types, labels }: Scope,
  source: ts.Type,
  origin: ts.Node | undefined,
): Set<Place> {
  const copied =
    origin && ts.isObjectLiteralExpression(origin)
      ? origin.properties
          .filter(ts.isSpreadAssignment)
          .flatMap(({ expression }) =>
            types.membersOf(checker.getTypeAtLocation(expression)),
          )
      : [source];
  // A literal that holds only optional fields may have been made from a partial copy.
  const isWhole = (type: ts.Type): boolean =>
    !isPartial(type) &&
    !(
      hasObjectFlag(type, ts.ObjectFlags.ObjectLiteral) &&
      type.getProperties().every(isOptional)
    );
  return new Set(
    copied
      .filter(isWhole)
      .flatMap((type) => type.getProperties())
      .flatMap((one) => labels.fieldsOf(one))
      .flatMap(({ owners }) => owners),
  );
}
