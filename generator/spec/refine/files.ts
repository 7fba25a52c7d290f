import type { Schema } from "../../model/schema.js";
import { holdsWithin, reachable } from "../../model/inventory.js";
import { mapChildren, mapSchema } from "../../model/walk.js";
import {
  mapDefinitions,
  mapUses,
  usedSchemas,
  type SchemaUse,
} from "../../model/uses.js";
import { asFileOrList } from "../idioms/integer-lists.js";
import { finished, type After } from "./stage.js";
import { isJsonType } from "../../runtime/wire/media-types.js";

/** A file is a field of the body, so it is never many references away. */
const MAX_COPY_DEPTH = 3;

function isMultipart(use: SchemaUse): boolean {
  return "content" in use && use.content.format === "multipart";
}

/** The bytes that a string stands for. `contentMediaType` means bytes only in a multipart body, and not for text. */
function asBinary(schema: Schema, inMultipart: boolean): Schema | undefined {
  if (schema.kind === "array")
    return inMultipart ? asFileOrList(schema) : undefined;
  const text =
    schema.kind === "typeless" && schema.members.length === 1
      ? schema.members[0]!
      : schema;
  if (text.kind !== "string") return undefined;
  const { format, mediaType } = text;
  const isFile =
    inMultipart &&
    mediaType !== undefined &&
    !(
      schema.kind === "string" &&
      (mediaType.startsWith("text/plain") || isJsonType(mediaType))
    );
  return format === "binary" || isFile
    ? { kind: "binary", mediaType, notes: schema.notes, at: schema.at }
    : undefined;
}

/** Makes bytes a `Blob` wherever they can be sent as such. Inside JSON they stay a string. */
export function findFiles(api: After<"simplification">): After<"files"> {
  const { definitions } = api;
  const holdsFile = holdsWithin(
    definitions,
    (schema) => asBinary(schema, true) !== undefined,
    ["string", "array", "typeless"],
  );
  const inText = reachable(
    usedSchemas(api, (use) => !isMultipart(use)),
    definitions,
  );
  const inMultipart = reachable(usedSchemas(api, isMultipart), definitions);
  const convert = (root: Schema, multipart: boolean): Schema =>
    holdsFile(root)
      ? mapSchema(root, (schema) => asBinary(schema, multipart) ?? schema)
      : root;

  /** Copies in the definitions that JSON also uses, since those keep their strings. */
  const unshare = (schema: Schema, trail: readonly string[]): Schema => {
    if (!holdsFile(schema)) return schema;
    if (schema.kind !== "ref")
      return mapChildren(schema, (child) => unshare(child, trail));
    if (
      trail.includes(schema.id) ||
      trail.length >= MAX_COPY_DEPTH ||
      !sharesFile(schema)
    )
      return schema;
    const target = definitions.get(schema.id)!.schema;
    return {
      ...unshare(target, [...trail, schema.id]),
      notes: { ...target.notes, ...schema.notes },
    };
  };
  const sharesFile = holdsWithin(
    definitions,
    (schema) => inText.has(schema.id) && holdsFile(schema),
    ["ref"],
  );

  const defined = mapDefinitions(api, (schema, { id }) =>
    inText.has(id) ? schema : convert(schema, inMultipart.has(id)),
  );
  const result = mapUses(defined, (schema, use) =>
    isMultipart(use) ? convert(unshare(schema, []), true) : schema,
  );
  return finished(result);
}
