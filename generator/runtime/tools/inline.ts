// Many clients cannot follow a `$ref`, so each one is written out in place.
import {
  definitionsOf,
  mapSubschemas,
  NOT_IN_SPEC,
  omit,
  type Definition,
  type JsonSchema,
  type LinkedSchema,
  type Subschema,
} from "../json-schema/json-schema.js";
import {
  reworded,
  withContents,
  withNote,
  withoutRareConstraints,
  type Wording,
} from "./portable.js";

/** How many levels of a schema that holds itself are written out. */
const MAX_RECURSION = 3;

/** Schemas that refer to each other multiply when they are written out. Past this many, the deepest are cut. */
const MAX_SUBSCHEMAS = 2000;

/** An attempt that is this far past the size is of no use, and writes out no further reference. */
const GIVE_UP_SIZE = 5 * MAX_SUBSCHEMAS;

/** A model pays for each character. Past this many, a long description is given only where it first stands. */
const MAX_LENGTH_WITH_REPEATS = 20_000;
const LONG_DESCRIPTION = 60;

/** The keywords whose subschemas speak of the same value, and not of a member of it. */
const SAME_VALUE = new Set([
  "allOf",
  "anyOf",
  "dependentSchemas",
  "else",
  "if",
  "not",
  "then",
]);

/** Under these keywords a looser subschema could refuse more, so they go whole where one is loosened. */
const NEEDS_EXACT_SUBSCHEMA = new Map([
  ["not", ["not"]],
  ["if", ["if", "then", "else"]],
]);

/** A model may send only what the spec lists, though a result may hold more. */
function withListedMembers(schema: JsonSchema): JsonSchema {
  const keyword = "oneOf" in schema ? "oneOf" : "anyOf";
  const members = schema[keyword] as JsonSchema[] | undefined;
  if (members?.at(-1)?.["$comment"] !== NOT_IN_SPEC) return schema;
  const listed = members.slice(0, -1);
  return listed.length === 1
    ? { ...listed[0], ...omit(schema, [keyword]) }
    : { ...schema, [keyword]: listed };
}

class Inliner {
  /** How many subschemas have been written. */
  size = 0;
  /** Whether a reference was cut for its depth, or for the size. */
  isCutShort = false;
  /** How often a constraint has been left out. */
  private losses = 0;
  private readonly trail: Definition[] = [];
  private readonly definitions: ReadonlyMap<unknown, Definition>;
  private readonly wording: Wording;
  private readonly maxDepth: number;

  constructor(
    definitions: ReadonlyMap<unknown, Definition>,
    wording: Wording,
    maxDepth: number,
  ) {
    this.definitions = definitions;
    this.wording = wording;
    this.maxDepth = maxDepth;
  }

  /** `depth` counts the properties and items on the way to the value. */
  write(whole: JsonSchema, depth: number): JsonSchema {
    this.size++;
    const schema = this.wording.isResult
      ? omit(whole, ["$comment"])
      : withListedMembers(whole);
    if ("$ref" in schema) return this.writeReference(schema, depth);
    const { oneOf, ...kept } = withoutRareConstraints(schema);
    if (Object.keys(kept).length < Object.keys(schema).length) this.losses++;
    const dropped: string[] = [];
    const written = mapSubschemas(
      oneOf ? { ...kept, anyOf: oneOf } : kept,
      (subschema, keyword) => {
        const before = this.losses;
        const result = this.writeSubschema(subschema, keyword, depth);
        if (this.losses > before)
          dropped.push(...(NEEDS_EXACT_SUBSCHEMA.get(keyword) ?? []));
        return result;
      },
    );
    return reworded(omit(written, dropped), this.wording);
  }

  /** Clients expect a boolean only as `additionalProperties`. */
  private writeSubschema(
    schema: Subschema,
    keyword: string,
    depth: number,
  ): Subschema {
    if (typeof schema !== "boolean")
      return this.write(schema, SAME_VALUE.has(keyword) ? depth : depth + 1);
    if (keyword === "additionalProperties") return schema;
    return schema ? {} : { not: {} };
  }

  private writeReference(
    { $ref, ...notes }: JsonSchema,
    depth: number,
  ): JsonSchema {
    const definition = this.definitions.get($ref)!;
    const { name, schema } = definition;
    const levels = this.trail.filter((outer) => outer === definition).length;
    if (levels >= MAX_RECURSION)
      return this.cut(schema, notes, `A ${name}, as above.`);
    if (depth >= this.maxDepth || this.size > GIVE_UP_SIZE) {
      this.isCutShort = true;
      return this.cut(schema, notes, `A ${name}, not spelt out here.`);
    }
    this.trail.push(definition);
    const written = this.write({ ...schema, ...notes }, depth);
    this.trail.pop();
    return written;
  }

  private cut(
    { type, format }: JsonSchema,
    { description }: JsonSchema,
    note: string,
  ): JsonSchema {
    this.losses++;
    // A string of digits may stand for an int64.
    const outline = format === "int64" ? {} : { type };
    return withContents(withNote({ ...outline, description }, note));
  }
}

/** The schema with no references, to the greatest depth at which it stays within its size. */
function writtenOut(root: LinkedSchema, wording: Wording): JsonSchema {
  const definitions = definitionsOf(root);
  let best: JsonSchema | undefined;
  for (let depth = 1; ; depth++) {
    const inliner = new Inliner(definitions, wording, depth);
    const schema = inliner.write(root.schema, 0);
    if (best && inliner.size > MAX_SUBSCHEMAS) return best;
    if (!inliner.isCutShort) return schema;
    best = schema;
  }
}

function withoutRepeats(schema: JsonSchema, seen: Set<unknown>): JsonSchema {
  const { description } = schema;
  const isRepeat =
    seen.has(description) && String(description).length > LONG_DESCRIPTION;
  seen.add(description);
  return mapSubschemas(omit(schema, isRepeat ? ["description"] : []), (one) =>
    typeof one === "boolean" ? one : withoutRepeats(one, seen),
  );
}

export function inline(root: LinkedSchema, wording: Wording): JsonSchema {
  const schema = writtenOut(root, wording);
  return JSON.stringify(schema).length > MAX_LENGTH_WITH_REPEATS
    ? withoutRepeats(schema, new Set())
    : schema;
}
