import { isUnconstrained } from "../../model/keywords.js";
import {
  annotated,
  intersectionOf,
  NULL,
  unionOf,
  UNKNOWN,
  type Schema,
} from "../../model/schema.js";
import {
  saysOnlyNullable,
  standsForNull,
} from "../idioms/bare-nullable-member.js";
import { isNullBesideReference } from "../idioms/null-beside-reference.js";
import { hasSeveralNullableMembers } from "../idioms/nullable-members.js";
import { listsNullInVain } from "../idioms/nullable-type-list.js";
import { lowerDiscriminator } from "./discriminator.js";
import { targetOf } from "./dynamic-scope.js";
import { lowerEnums } from "./enums.js";
import { BEYOND_TYPES, CONSTRAINTS, REFERENCES } from "./keywords.js";
import { notesOf } from "./notes.js";
import type { SchemaReader } from "./reader.js";
import { declaredTypes, lowerTypes } from "./types.js";
import { lowerUnevaluated } from "./unevaluated.js";

function lowerReferences(reader: SchemaReader): Schema[] {
  const { node, scope, context } = reader;
  return REFERENCES.filter((keyword) => reader.has(keyword)).map((keyword) => {
    const target = targetOf(node.get(keyword), scope, context.spec);
    return target
      ? { kind: "ref", id: context.define(target, scope) }
      : UNKNOWN;
  });
}

function lowerUnions(reader: SchemaReader): Schema[] {
  return ["oneOf", "anyOf"].flatMap((keyword) => {
    const nodes = reader.list(keyword);
    if (!nodes) return [];
    if (nodes.length === 0)
      return reader.ignore(keyword, "a list of one schema or more") ?? [];
    return {
      kind: "union",
      members: nodes.map((node) =>
        standsForNull(node, nodes, reader) ? NULL : reader.lower(node),
      ),
      exclusive: keyword === "oneOf",
      discriminator: lowerDiscriminator(reader),
      at: reader.node,
    };
  });
}

function lowerConditions(reader: SchemaReader): Schema[] {
  const excluded = reader.schema("not");
  const condition = reader.schema("if");
  const then = reader.schema("then");
  const otherwise = reader.schema("else");
  const parts: Schema[] = excluded ? [{ kind: "not", schema: excluded }] : [];
  if (!then && !otherwise) return parts;
  if (condition)
    return [
      ...parts,
      {
        kind: "conditional",
        if: condition,
        then: then ?? UNKNOWN,
        else: otherwise ?? UNKNOWN,
      },
    ];
  reader.ignore(then ? "then" : "else", "beside an `if`");
  return parts;
}

/** `type: string` adds nothing to a list of strings. Most enums have it, and an intersection is slow to simplify. */
function isImplied(typed: Schema, [listed]: readonly Schema[]): boolean {
  return (
    typed.kind === "string" &&
    listed?.kind === "enum" &&
    !listed.open &&
    listed.values.every((value) => typeof value === "string") &&
    isUnconstrained(typed)
  );
}

function constraintsOf(reader: SchemaReader): Schema[] {
  const types = declaredTypes(reader);
  const typed = lowerTypes(reader, types);
  if (!reader.keywords.some((keyword) => BEYOND_TYPES.has(keyword)))
    return typed ? [typed] : [];
  const bases = lowerReferences(reader).concat(
    reader.list("allOf")?.map(reader.lower) ?? [],
  );
  const enums = lowerEnums(reader, types);
  return [
    ...bases,
    ...(typed && !isImplied(typed, enums) ? [typed] : []),
    ...enums,
    ...lowerUnions(reader),
    ...lowerConditions(reader),
    ...lowerUnevaluated(reader),
  ];
}

/** Before 3.1, a reference replaces the schema that holds it. A `type` beside it only repeats the target's. */
function legacyReference(reader: SchemaReader): Schema[] {
  for (const keyword of reader.keywords) {
    if (keyword === "$ref" || keyword === "type" || !CONSTRAINTS.has(keyword))
      continue;
    reader.warnOnce(
      "invalid-keyword",
      keyword,
      `Before OpenAPI 3.1, \`${keyword}\` beside \`$ref\` is ignored.`,
      "Put the reference in an `allOf` list.",
    );
  }
  return lowerReferences(reader);
}

function isNullable(reader: SchemaReader): boolean {
  // As a member of `allOf`, `{ nullable: true }` would say nothing, so it is meant for the whole.
  if (reader.has("allOf") && reader.get("allOf").items().some(saysOnlyNullable))
    return true;
  if (
    isNullBesideReference(reader) ||
    listsNullInVain(reader) ||
    hasSeveralNullableMembers(reader)
  )
    return true;
  if (!reader.flag("nullable"))
    return reader.legacy && reader.raw["x-nullable"] === true;
  if (!reader.legacy) {
    reader.warnOnce(
      "invalid-keyword",
      "nullable",
      "`nullable` is not a keyword since OpenAPI 3.1; it is read as in 3.0.",
      'Add "null" to `type`.',
    );
  }
  return true;
}

/** One schema object as it is written. Differences of dialect end here; `refine` then simplifies it. */
export function lowerSchemaObject(reader: SchemaReader): Schema {
  const parts =
    reader.legacy && reader.has("$ref")
      ? legacyReference(reader)
      : constraintsOf(reader);
  const exact = intersectionOf(parts);
  const schema = isNullable(reader) ? unionOf([exact, NULL]) : exact;
  const notes = notesOf(reader);
  const joined =
    schema.notes && notes
      ? { ...schema.notes, ...notes }
      : (notes ?? schema.notes);
  return annotated(schema, joined, reader.node);
}
