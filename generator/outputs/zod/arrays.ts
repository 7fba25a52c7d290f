import {
  brackets,
  invoke,
  OF_TYPE,
  tupleLengthOf,
  type ArraySchema,
} from "../../kit/index.js";
import { keywordsOf } from "./keywords.js";
import type { Scope } from "./scope.js";

function rulesOf(
  { contains }: ArraySchema,
  others: object | undefined,
  scope: Scope,
): string {
  return others || contains
    ? scope.rule({ ...OF_TYPE.array, ...others, ...(contains && { contains }) })
    : "";
}

function tupleOf(schema: ArraySchema, length: number, scope: Scope): string {
  const { prefix, items, minItems = 0, maxItems = Infinity } = schema;
  const elements = Array.from({ length }, (_, index) => {
    const element = scope.member(prefix[index] ?? items);
    return index < minItems
      ? element
      : invoke(scope.vocabulary.helper("omittable"), element);
  });
  const isClosed = items.kind === "never" || maxItems <= length;
  const tuple = invoke(
    `${scope.z}.tuple`,
    brackets(elements),
    !isClosed && scope.member(items),
  );
  const statesBounds = isClosed && minItems <= length;
  const unstated = statesBounds
    ? { ...schema, minItems: undefined, maxItems: undefined }
    : schema;
  const { others } = keywordsOf(unstated, scope, false);
  return tuple + rulesOf(schema, others, scope);
}

export function arrayOf(schema: ArraySchema, scope: Scope): string {
  const length = tupleLengthOf(schema);
  if (length !== undefined) return tupleOf(schema, length, scope);
  const { calls, others } = keywordsOf(schema, scope);
  return `${scope.z}.array(${scope.member(schema.items)})${calls}${rulesOf(schema, others, scope)}`;
}
