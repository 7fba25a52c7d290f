// Notes what code does with an export, an operation or a field, at the places that these stand for.
import type ts from "typescript";
import type { OperationPlan } from "../../../../plan/plan.js";
import { GROUP_OF } from "../../../../runtime/server/endpoint.js";
import { alternativesOf } from "../../../../model/alternatives.js";
import { PLACE, placesOfProperty } from "../../diff/sites.js";
import type { Field, Held } from "../client/labels.js";
import type { Circumstances, Role } from "../touches.js";
import type { Scope } from "./scope.js";

export function read(
  { touches }: Scope,
  held: readonly Held[],
  where: Circumstances,
): void {
  for (const { place } of held) touches.add(place, { kind: "read" }, where);
}

export function write(
  { touches }: Scope,
  held: readonly Held[],
  valuesAt: (depth: number) => unknown[],
  where: Circumstances,
): void {
  for (const { place, depth } of held)
    touches.add(
      place,
      { kind: "write", valuesAt: (more) => valuesAt(depth + more) },
      where,
    );
}

export function omit(
  { touches }: Scope,
  { held, inner }: Field,
  where: Circumstances,
): void {
  for (const { place, depth } of [...held, ...(inner ?? [])])
    if (depth === 0) touches.add(place, { kind: "omit" }, where);
  if (inner) touches.build([held[0]!.place], where);
}

export function useOperation(
  { touches }: Scope,
  operation: OperationPlan,
  role: Role,
  where: Circumstances,
): void {
  touches.roles[role].add(operation);
  touches.mention(PLACE.operation(operation), where);
  touches.add(PLACE.operation(operation), { kind: "call" }, where);
}

export function readAnswers(
  scope: Scope,
  operation: OperationPlan,
  where: Circumstances,
): void {
  const operations = (): Set<OperationPlan> => new Set([operation]);
  for (const response of operation.successes)
    read(scope, scope.labels.heldByAnswer(operation, response), {
      ...where,
      operations,
    });
}

/** An iterator reads the way to a page's items. */
export function readItems(
  scope: Scope,
  operation: OperationPlan,
  where: Circumstances,
): void {
  const { definitions } = scope.labels.plan.api;
  let schemas = operation.successes.flatMap(({ contents }) =>
    contents.map(({ schema }) => schema),
  );
  for (const name of operation.paging?.items ?? []) {
    const properties = schemas
      .flatMap((schema) => alternativesOf(schema, definitions))
      .flatMap((alternative) => placesOfProperty(alternative, name));
    for (const property of properties)
      read(scope, scope.labels.heldBy(property, [property.schema]), where);
    schemas = properties.map(({ schema }) => schema);
  }
}

/** No type shows what a call leaves out of a group that its operation does not have yet. `options` are the call's. */
export function omitNewGroups(
  { touches, types }: Scope,
  operation: OperationPlan,
  options: readonly ts.Type[],
  where: Circumstances,
): void {
  const build = (steps: string[]): void => {
    const has = (name: string): boolean =>
      types.at(options, ...steps, name).length > 0;
    touches.build([PLACE.operation(operation, ...steps)], where, has);
  };
  if (!operation.body) build([]);
  for (const group of new Set(Object.values(GROUP_OF)))
    if (!operation.groups.some(({ name }) => name === group)) build([group]);
}
