// Splits an operation's arguments into those that a model gives and those that the program has fixed.
import type { Client } from "../client/call-types.js";
import { entriesOf } from "../wire/members.js";
import {
  mapSubschemas,
  omit,
  plainCopy,
  type JsonSchema,
  type Subschema,
} from "../json-schema/json-schema.js";
import { inline } from "./inline.js";
import type {
  Arguments,
  Body,
  Fixed,
  Group,
  ObjectSchema,
  ToolSpec,
  Value,
} from "./types.js";

export const GROUPS = ["path", "query", "headers", "cookies"] as const;

/** The keywords whose subschemas speak of the same value. */
const IN_PLACE = new Set(["allOf", "anyOf", "then", "else"]);

export interface GroupSplit {
  readonly name: Group;
  /** The parameters that a model may give. */
  readonly open: ReadonlyMap<string, Value>;
  readonly fixed: Arguments;
  /** The names that no member of a spread object may have. */
  readonly taken: readonly string[];
}

export interface BodySplit {
  readonly spec: Body;
  /** The fixed properties that this body declares. */
  readonly fixed: Arguments;
  /** The names of all fixed properties. */
  readonly taken: readonly string[];
  /** Where any are fixed: the names of this body's own properties. */
  readonly declared: readonly string[];
}

export interface Split {
  readonly groups: readonly GroupSplit[];
  readonly body: BodySplit | undefined;
}

export function schemaOfValue(
  value: Value | Body,
  isResult = false,
): JsonSchema {
  const hasBigints = value.holdsBigints === true;
  return inline(value, { hasFiles: "files" in value, hasBigints, isResult });
}

/** The names of the properties that any alternative of a schema declares. */
function propertyNames(schema: JsonSchema): string[] {
  const nested = [...IN_PLACE].flatMap((keyword) => schema[keyword] ?? []);
  return [
    ...Object.keys(schema["properties"] ?? {}),
    ...(nested as JsonSchema[]).flatMap(propertyNames),
  ];
}

function withoutProperties(schema: JsonSchema, names: string[]): JsonSchema {
  const nested = (subschema: Subschema, keyword: string): Subschema =>
    IN_PLACE.has(keyword)
      ? withoutProperties(subschema as JsonSchema, names)
      : subschema;
  const { properties, required = [] } = schema;
  const left = (required as string[]).filter((name) => !names.includes(name));
  // These judge the object with its fixed properties, which a model does not send.
  const ofWhole = ["default", "if", "then", "else", "not", "minProperties"];
  return {
    ...omit(mapSubschemas(schema, nested), [...ofWhole, "dependentSchemas"]),
    properties: properties && omit(properties as JsonSchema, names),
    required: left.length > 0 ? left : undefined,
  };
}

function splitGroup(
  name: Group,
  spec: ToolSpec,
  client: Client,
  fixed: Fixed,
): GroupSplit {
  const isHeaders = name === "headers";
  const keyOf = (text: string): string =>
    isHeaders ? text.toLowerCase() : text;
  const parameters = Object.entries(spec.parameters?.[name] ?? {});
  const declared = [
    ...parameters.map(([key]) => key),
    ...(spec.withheld?.[name] ?? []),
  ];
  const given = Object.entries(fixed[name] ?? {});
  // A header of the call would replace the client's, so those count as fixed too.
  const closed = [...given, ...(isHeaders ? entriesOf(client.headers) : [])];
  const closedKeys = closed.map(([key]) => keyOf(key));
  return {
    name,
    open: new Map(
      parameters.filter(([key]) => !closedKeys.includes(keyOf(key))),
    ),
    fixed: Object.fromEntries(
      given.flatMap(([key, value]) => {
        const spelling = declared.find((one) => keyOf(one) === keyOf(key));
        // Any call may have any header.
        if (spelling === undefined && !isHeaders) return [];
        return [[spelling ?? key, value]];
      }),
    ),
    taken: [...declared, ...closedKeys],
  };
}

function splitBody(spec: Body, fixed: Arguments = {}): BodySplit {
  const taken = Object.keys(fixed);
  const declared = taken.length > 0 ? propertyNames(schemaOfValue(spec)) : [];
  const entries = Object.entries(fixed).filter(([name]) =>
    declared.includes(name),
  );
  return { spec, fixed: Object.fromEntries(entries), taken, declared };
}

export function splitOf(spec: ToolSpec, client: Client, fixed: Fixed): Split {
  return {
    groups: GROUPS.map((name) => splitGroup(name, spec, client, fixed)),
    body: spec.body && splitBody(spec.body, fixed.body),
  };
}

export type Member = readonly [
  name: string,
  schema: JsonSchema,
  isRequired: boolean,
];

/** An object with these members and no others. */
export function closedObject(members: readonly Member[]): ObjectSchema {
  const required = members.flatMap(([name, , must]) => (must ? name : []));
  return plainCopy({
    type: "object",
    properties: Object.fromEntries(
      members.map(([name, schema]) => [name, schema]),
    ),
    required: required.length > 0 ? required : undefined,
    additionalProperties: false,
  }) as ObjectSchema;
}

function groupMember({ name, open }: GroupSplit): Member {
  const schema = closedObject(
    [...open].map(([key, value]) => [
      key,
      schemaOfValue(value),
      value.required === true,
    ]),
  );
  return [name, schema, "required" in schema];
}

function bodyMember({ spec, fixed }: BodySplit): Member {
  const names = Object.keys(fixed);
  const whole = schemaOfValue(spec);
  if (names.length === 0) return ["body", whole, spec.required === true];
  const schema = withoutProperties(whole, names);
  const mayBeEmpty = schema["type"] === "object" && !schema["required"];
  return ["body", schema, !mayBeEmpty];
}

export function inputSchemaOf({ groups, body }: Split): ObjectSchema {
  return closedObject([
    ...groups.filter(({ open }) => open.size > 0).map(groupMember),
    ...(body ? [bodyMember(body)] : []),
  ]);
}
