// Clients of tools take less of JSON Schema than validators do. What they may refuse is rewritten or left out here.
// The result may pass more values than the original, but never fewer: the guard has the last word.
import { withoutCounts } from "../json-schema/drafts.js";
import { omit, type JsonSchema } from "../json-schema/json-schema.js";

/** How values differ from their usual form in JSON. */
export interface Wording {
  /** A `binary` string is a file. */
  readonly hasFiles?: boolean;
  /** An `int64` may be a string of digits. */
  readonly hasBigints?: boolean;
  /** No `format` is kept. A client would hold a result to it, while the guard does not. */
  readonly isResult?: boolean;
}

const KNOWN_FORMATS = new Set<unknown>([
  "date",
  "date-time",
  "duration",
  "email",
  "hostname",
  "ipv4",
  "ipv6",
  "time",
  "uri",
  "uuid",
]);

const UNUSED_NOTES = [
  "contentMediaType",
  "examples",
  "readOnly",
  "title",
  "writeOnly",
];

const FILE_NOTE =
  "A file in base64, or as a URL such as data:image/png;name=a.png;base64,iVBO...";
const BIGINT_NOTE = "Write it as a string if it has 16 digits or more.";

export function withNote(schema: JsonSchema, note: string): JsonSchema {
  const description = [schema["description"], note].filter(Boolean).join("\n");
  return { ...schema, description };
}

/** Validators compile a pattern with the `u` flag, which refuses legacy syntax. */
function isPortablePattern(pattern: unknown): boolean {
  try {
    new RegExp(String(pattern), "u");
    return true;
  } catch {
    return false;
  }
}

/** The schema without the constraints that a client may be unable to read. */
export function withoutRareConstraints(schema: JsonSchema): JsonSchema {
  const keyPatterns = Object.keys(schema["patternProperties"] ?? {});
  const { multipleOf = 1 } = schema;
  return omit(withoutCounts(schema), [
    "unevaluatedItems",
    "unevaluatedProperties",
    // Validators divide in binary, where 19.99 is no multiple of 0.01.
    ...(Number.isInteger(multipleOf) ? [] : ["multipleOf"]),
    ...(isPortablePattern(schema["pattern"]) ? [] : ["pattern"]),
    ...(keyPatterns.every(isPortablePattern)
      ? []
      : ["patternProperties", "additionalProperties"]),
  ]);
}

function withPortableFormat(schema: JsonSchema, wording: Wording): JsonSchema {
  const { format, type } = schema;
  if (KNOWN_FORMATS.has(format) && !wording.isResult) return schema;
  const plain = omit(schema, ["format"]);
  if (format === "binary" && wording.hasFiles)
    return withNote(plain, FILE_NOTE);
  if (format === "int64" && type === "integer" && wording.hasBigints) {
    const { description, ...number } = plain;
    const digits = { type: "string", pattern: "^-?[0-9]{16,}$" };
    return withNote({ description, anyOf: [number, digits] }, BIGINT_NOTE);
  }
  return format && type === "string"
    ? withNote(plain, `Format: ${format}.`)
    : plain;
}

function isPlainObject(schema: JsonSchema): boolean {
  const isOpen = JSON.stringify(schema["additionalProperties"] ?? {}) === "{}";
  const shape = ["type", "properties", "required", "additionalProperties"];
  const rest = omit(schema, [...shape, "description"]);
  return (
    schema["type"] === "object" && isOpen && Object.keys(rest).length === 0
  );
}

/** Some libraries close every object, after which no value fits two members of an `allOf`. So they become one. */
function withMergedObjects(schema: JsonSchema): JsonSchema {
  const members = schema["allOf"] as JsonSchema[] | undefined;
  if (!members?.every(isPlainObject) || "type" in schema) return schema;
  const properties = new Map<string, unknown>();
  for (const member of members) {
    for (const [name, value] of Object.entries(member["properties"] ?? {})) {
      const earlier = properties.get(name);
      properties.set(name, earlier ? { allOf: [earlier, value] } : value);
    }
  }
  const required = new Set(members.flatMap((one) => one["required"] ?? []));
  return {
    description: members.find((one) => one["description"])?.["description"],
    ...omit(schema, ["allOf"]),
    type: "object",
    properties: Object.fromEntries(properties),
    required: required.size > 0 ? [...required] : undefined,
  };
}

/** Clients want `items` on each array and `properties` on each object, and take an object with neither for empty. */
export function withContents(schema: JsonSchema): JsonSchema {
  if (schema["type"] === "array")
    return { ...schema, items: schema["items"] ?? {} };
  if (schema["type"] !== "object" || "properties" in schema) return schema;
  const additionalProperties = schema["additionalProperties"] ?? {};
  return { ...schema, properties: {}, additionalProperties };
}

/** The same constraints in the words that most clients know. Its subschemas have been rewritten already. */
export function reworded(schema: JsonSchema, wording: Wording): JsonSchema {
  const formatted = withPortableFormat(omit(schema, UNUSED_NOTES), wording);
  return withContents(withMergedObjects(formatted));
}
