import { unionOf, type Schema } from "../../model/schema.js";
import { isJsonType } from "../../runtime/wire/media-types.js";

/**
 * utoipa writes a `Vec<u8>` field of a form as a list of integers with a `contentMediaType`, and the server reads a
 * file there. The list stays allowed beside the file, since the spec does say so.
 */
export function asFileOrList(schema: Schema): Schema | undefined {
  if (schema.kind !== "array") return undefined;
  const { mediaType, notes, at, ...list } = schema;
  const holdsBytes = list.items.kind === "number" && list.items.integer;
  if (mediaType === undefined || !holdsBytes || isJsonType(mediaType))
    return undefined;
  return { ...unionOf([{ kind: "binary", mediaType }, list]), notes, at };
}
