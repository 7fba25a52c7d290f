import { isAnything } from "../../checks/checks.js";
import { bytes } from "./download.js";
import { looseValueOf } from "./drift.js";
import { decodedData, decodedText } from "../../wire/charset.js";
import type { Answer } from "../operation.js";
import { readText } from "./response.js";
import { validated, validatedJson } from "./validation.js";
import { isJsonType, isTextType } from "../../wire/media-types.js";

/** A body of which the spec promises nothing. It is what its `Content-Type` says: JSON, a text or a `Blob`. */
export async function anyBody(answer: Answer): Promise<unknown> {
  const type = answer.headers.get("content-type");
  if (type && !isTextType(type)) return bytes(answer);
  const isJson = type !== null && isJsonType(type);
  const text = await readText(answer, isJson ? decodedData : decodedText);
  if (text === "") return undefined;
  // A word such as `OK` is text under any label, but JSON that breaks off is not.
  if (isJson && /^\s*["[{]/.test(text))
    return validatedJson(answer, text, isAnything);
  const isText = type !== null && !isJson;
  if (!isText) answer.json = text;
  return validated(answer, isText ? text : looseValueOf(text), isAnything);
}
