import {
  brackets,
  FORMATS,
  literal,
  type Json,
  type NumberSchema,
  type StringSchema,
} from "../../kit/index.js";
import { keywordsOf } from "./keywords.js";
import type { Scope } from "./scope.js";

/** Formats are left to the guards, since Zod's follow other definitions than the RFCs'. */
export function stringOf(schema: StringSchema, scope: Scope): string {
  if (schema.scalar) return scope.guarded(schema);
  if (schema.date) return `${scope.z}.date()`;
  const { calls, others } = keywordsOf(schema, scope);
  const { format = "", formatAsserted = false } = schema;
  const rule =
    others || (formatAsserted && FORMATS.has(format))
      ? scope.rule({ kind: "string", format, formatAsserted, ...others })
      : "";
  return `${scope.z}.string()${calls}${rule}`;
}

function numberKind({ integer, bigint }: NumberSchema, scope: Scope): string {
  if (bigint) return `${scope.z}.bigint`;
  return integer ? scope.vocabulary.helper("integer") : `${scope.z}.number`;
}

export function numberOf(schema: NumberSchema, scope: Scope): string {
  if (schema.scalar) return scope.guarded(schema);
  const { integer, bigint = false } = schema;
  const { calls, others } = keywordsOf(schema, scope, !bigint);
  const rule = others
    ? scope.rule({ kind: "number", integer, bigint, ...others })
    : "";
  return `${numberKind(schema, scope)}()${calls}${rule}`;
}

export function areScalars(values: readonly Json[]): boolean {
  return values.every((value) => typeof value !== "object" || value === null);
}

/** One of a list of scalars. */
export function listOf(values: readonly Json[], { z }: Scope): string {
  const listed = values.filter((value) => value !== null);
  const hasNull = listed.length < values.length;
  if (listed.length === 0) return hasNull ? `${z}.null()` : `${z}.never()`;
  const literals = listed.map(literal);
  const areNames = listed.every((value) => typeof value === "string");
  const list =
    literals.length === 1
      ? `${z}.literal(${literals[0]})`
      : `${z}.${areNames ? "enum" : "literal"}(${brackets(literals)})`;
  return hasNull ? `${list}.nullable()` : list;
}
