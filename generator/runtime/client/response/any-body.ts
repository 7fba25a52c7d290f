import { isAnything } from "../../checks/checks.js";
import { bytes } from "./download.js";
import { looseValueOf } from "./drift.js";
import { charsetOf } from "./by-type.js";
import type { Answer } from "../operation.js";
import { readText } from "./response.js";
import { validated, validatedJson } from "./validation.js";
import { isJsonType, isTextType } from "../../wire/media-types.js";

/** A body of which the spec promises nothing. It is what its `Content-Type` says: JSON, a text or a `Blob`. */
export async function anyBody(answer: Answer): Promise<unknown> {
  const type = answer.headers.get("content-type");
  if (type && !isTextType(type)) return bytes(answer);
  const isJson = type !== null && isJsonType(type);
  const text = await readText(answer, isJson ? undefined : charsetOf(answer));
  if (text === "") return undefined;
  if (isJson) return validatedJson(answer, text, isAnything);
  return validated(answer, type ? text : looseValueOf(text), isAnything);
}
