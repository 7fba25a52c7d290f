import { isRecord } from "../../model/json.js";
import {
  annotated,
  intersectionOf,
  NULL,
  unionOf,
  UNKNOWN,
  type Schema,
} from "../../model/schema.js";
import { lowerDiscriminator } from "./discriminator.js";
import { targetOf } from "./dynamic-scope.js";
import { lowerEnums } from "./enums.js";
import { BEYOND_TYPES, CONSTRAINTS, REFERENCES } from "./keywords.js";
import { notesOf } from "./notes.js";
import type { Site } from "./site.js";
import { declaredTypes, lowerTypes } from "./types.js";
import { lowerUnevaluated } from "./unevaluated.js";

function lowerReferences(site: Site): Schema[] {
  const { node, scope, context } = site;
  return REFERENCES.filter((keyword) => site.has(keyword)).map((keyword) => {
    const target = targetOf(node.get(keyword), scope, context.spec);
    return target
      ? { kind: "ref", id: context.define(target, scope) }
      : UNKNOWN;
  });
}

function lowerUnions(site: Site): Schema[] {
  return ["oneOf", "anyOf"].flatMap((keyword) => {
    const nodes = site.list(keyword);
    if (!nodes) return [];
    if (nodes.length === 0)
      return site.ignore(keyword, "a list of one schema or more") ?? [];
    return {
      kind: "union",
      members: nodes.map(site.lower),
      exclusive: keyword === "oneOf",
      discriminator: lowerDiscriminator(site),
      at: site.node,
    };
  });
}

function lowerConditions(site: Site): Schema[] {
  const [excluded, condition, then, otherwise] = [
    "not",
    "if",
    "then",
    "else",
  ].map((keyword) => site.schema(keyword));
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
  site.ignore(then ? "then" : "else", "beside an `if`");
  return parts;
}

function constraintsOf(site: Site): Schema[] {
  const types = declaredTypes(site);
  const typed = lowerTypes(site, types);
  if (!Object.keys(site.raw).some((keyword) => BEYOND_TYPES.has(keyword)))
    return typed ? [typed] : [];
  return [
    ...lowerReferences(site),
    ...(site.list("allOf")?.map(site.lower) ?? []),
    ...(typed ? [typed] : []),
    ...lowerEnums(site, types),
    ...lowerUnions(site),
    ...lowerConditions(site),
    ...lowerUnevaluated(site),
  ];
}

/** Before 3.1, a reference replaces the schema that holds it. A `type` beside it only repeats the target's. */
function legacyReference(site: Site): Schema[] {
  for (const keyword of Object.keys(site.raw)) {
    if (keyword === "$ref" || keyword === "type" || !CONSTRAINTS.has(keyword))
      continue;
    site.warn(
      "invalid-keyword",
      keyword,
      `Before OpenAPI 3.1, \`${keyword}\` beside \`$ref\` is ignored.`,
      "Put the reference in an `allOf` list.",
    );
  }
  return lowerReferences(site);
}

/** `{ nullable: true }` as a member of `allOf` would say nothing, so it is meant for the whole. */
function isNullableMember(member: unknown): boolean {
  return (
    isRecord(member) &&
    member["nullable"] === true &&
    !Object.keys(member).some((keyword) => CONSTRAINTS.has(keyword))
  );
}

function isNullable(site: Site): boolean {
  const { allOf } = site.raw;
  if (Array.isArray(allOf) && allOf.some(isNullableMember)) return true;
  if (!site.flag("nullable"))
    return site.legacy && site.raw["x-nullable"] === true;
  if (!site.legacy) {
    site.warn(
      "invalid-keyword",
      "nullable",
      "`nullable` is not a keyword since OpenAPI 3.1; it is read as in 3.0.",
      'Add "null" to `type`.',
    );
  }
  return true;
}

/** One schema object as it is written. Differences of dialect end here; `refine` then simplifies it. */
export function lowerSite(site: Site): Schema {
  const parts =
    site.legacy && site.has("$ref")
      ? legacyReference(site)
      : constraintsOf(site);
  const exact = intersectionOf(parts);
  const schema = isNullable(site) ? unionOf([exact, NULL]) : exact;
  const notes = notesOf(site);
  const joined =
    schema.notes && notes
      ? { ...schema.notes, ...notes }
      : (notes ?? schema.notes);
  return annotated(schema, joined, site.node);
}
