// Lets a schema take more values, in the syntax of the spec's own version.
import { isDeepStrictEqual } from "node:util";
import type { JsonType } from "../../../../support/json.js";
import type { SpecNode } from "../../../../spec/load/node.js";
import { setMember } from "../../../../spec/load/parsed.js";
import type { Spec, Version } from "../../../../spec/load/spec.js";
import {
  alternativesOf,
  conjunctsOf,
} from "../../../../spec/lower/data-types.js";
import { admits, admitsType, impliedType, type Sample } from "./admits.js";
import { fieldsOf, nameOf, type Change, type Fields } from "./change.js";

/** The keywords that can refuse a value for its type. All others pass the types that they do not speak of. */
const TYPE_BOUND = [
  "$ref",
  "$dynamicRef",
  "allOf",
  "oneOf",
  "anyOf",
  "type",
  "enum",
  "const",
];
/** The keywords that mean something only beside one of those. */
const COMPANIONS = [
  "format",
  "items",
  "discriminator",
  "nullable",
  "x-nullable",
];

const TYPE_WORDS: Record<JsonType, string> = {
  null: "null",
  boolean: "a boolean",
  number: "a number",
  string: "a string",
  array: "an array",
  object: "an object",
};

function typeNameOf({ type, value }: Sample): string {
  return Number.isInteger(value) ? "integer" : type;
}

/** The schema that takes a sample and little else. */
export function schemaFor(sample: Sample, version: Version): Fields {
  const { type, value } = sample;
  if (type === "null") {
    if (version >= "3.1") return { type };
    return {
      [version === "2.0" ? "x-nullable" : "nullable"]: true,
      enum: [null],
    };
  }
  if (type === "array") return { type, items: {} };
  return {
    type: typeNameOf(sample),
    ...(value !== undefined && { enum: [value] }),
  };
}

function boundKeywords(schema: Fields): string[] {
  return TYPE_BOUND.filter((keyword) => keyword in schema);
}

/** Makes a schema the first member of an `anyOf`. Properties stay in place, so references to them still hold. */
function wrap(schema: Fields, member: Fields): void {
  const first: Fields = {};
  for (const keyword of Object.keys(schema)) {
    if (![...TYPE_BOUND, ...COMPANIONS].includes(keyword)) continue;
    first[keyword] = schema[keyword];
    delete schema[keyword];
  }
  schema["anyOf"] = [first, member];
}

function appendMember(
  schema: Fields,
  member: Fields,
  mayOverlap: boolean,
): void {
  const [keyword, ...others] = boundKeywords(schema);
  const isOpenList =
    keyword === "anyOf" || (keyword === "oneOf" && !mayOverlap);
  if (isOpenList && others.length === 0 && !("discriminator" in schema)) {
    (schema[keyword] as unknown[]).push(member);
  } else wrap(schema, member);
}

function appendValue(schema: Fields, value: unknown): void {
  if ("const" in schema) {
    schema["enum"] = [schema["const"]];
    delete schema["const"];
  }
  const values = schema["enum"];
  if (Array.isArray(values) && !values.includes(value)) values.push(value);
}

function appendType(schema: Fields, type: string): void {
  if (!("type" in schema)) return;
  const types = [schema["type"]]
    .flat()
    .filter((name) => name !== "integer" || type !== "number");
  if (!types.includes(type)) types.push(type);
  schema["type"] = types.length === 1 ? types[0] : types;
}

/** Before OpenAPI 3.1, `null` is a flag, and a reference cannot have a flag beside it. */
function flagAsNullable(schema: Fields, version: Version): void {
  if ("$ref" in schema) {
    schema["allOf"] = [{ $ref: schema["$ref"] }];
    delete schema["$ref"];
  }
  schema[version === "2.0" ? "x-nullable" : "nullable"] = true;
  appendValue(schema, null);
}

function widen(node: SpecNode, sample: Sample, spec: Spec): void {
  const { version } = spec;
  const schema = fieldsOf(node);
  const implied = impliedType(node, spec);
  if (implied) schema["type"] = implied;
  if (sample.type === "null" && version < "3.1")
    return flagAsNullable(schema, version);

  const value = sample.type === "null" ? null : sample.value;
  const listable = value === undefined ? ["type"] : ["type", "enum", "const"];
  const isPlain = boundKeywords(schema).every((keyword) =>
    listable.includes(keyword),
  );
  // OpenAPI 3.0 alone has no list of types.
  const keepsOneType = schema["type"] === "integer" && sample.type === "number";
  if (isPlain && (version !== "3.0" || keepsOneType)) {
    appendType(schema, typeNameOf(sample));
    if (value !== undefined) appendValue(schema, value);
  } else {
    appendMember(
      schema,
      schemaFor(sample, version),
      admitsType(node, sample.type, spec),
    );
  }
}

function summaryOf(node: SpecNode, { type, value }: Sample): string {
  const what = value === undefined ? TYPE_WORDS[type] : JSON.stringify(value);
  return `${nameOf(node)} may be ${what}`;
}

/** Adds a value to each list that lacks it. The enum is changed where it is defined, since all its uses share it. */
function listValue(node: SpecNode, sample: Sample, spec: Spec): Change[] {
  const change = (at: SpecNode, apply: () => void): Change => ({
    node: at,
    summary: summaryOf(at, sample),
    apply,
  });
  return conjunctsOf(node, spec).flatMap((conjunct): Change[] => {
    if (admits(conjunct, sample, spec)) return [];
    if (conjunct.get("enum").exists || conjunct.get("const").exists) {
      return [
        change(conjunct, () => appendValue(fieldsOf(conjunct), sample.value)),
      ];
    }
    const members = alternativesOf(conjunct);
    if (
      members.length === 0 ||
      members.some((member) => admits(member, sample, spec))
    )
      return [];
    const fitting = members.filter((member) =>
      admitsType(member, sample.type, spec),
    );
    if (fitting.length === 1) return listValue(fitting[0]!, sample, spec);
    const list = members[0]!.parent!.value as unknown[];
    return [change(conjunct, () => list.push(schemaFor(sample, spec.version)))];
  });
}

/** The changes that let a sample pass a schema. A new type is allowed at this use alone, never behind a `$ref`. */
export function allow(node: SpecNode, sample: Sample, spec: Spec): Change[] {
  if (admits(node, sample, spec)) return [];
  const isNewValue =
    sample.value !== undefined &&
    admits(node, sample, spec, { ignoresLists: true });
  if (isNewValue) return listValue(node, sample, spec);
  const apply = (): void => {
    // An earlier change may have replaced or widened this schema.
    const current = node.parent!.get(node.key);
    if (current.value === false) {
      setMember(
        fieldsOf(node.parent!),
        node.key,
        schemaFor(sample, spec.version),
      );
    } else if (!admits(current, sample, spec)) widen(current, sample, spec);
  };
  const movesKeywords = node.value !== false;
  return [{ node, summary: summaryOf(node, sample), movesKeywords, apply }];
}

export function hasMember(node: SpecNode, member: Fields): boolean {
  return alternativesOf(node).some(
    (one) => isDeepStrictEqual(one.value, member) || hasMember(one, member),
  );
}

/** Gives a schema another alternative, at this use alone. */
export function allowMember(
  node: SpecNode,
  member: Fields,
  summary: string,
): Change[] {
  if (hasMember(node, member)) return [];
  const apply = (): void => appendMember(fieldsOf(node), member, true);
  return [{ node, summary, movesKeywords: true, apply }];
}
