import { concat } from "../../wire/line-splitter.js";
import { decodeBody } from "../request/bodies.js";
import { tooLarge, type BodyBytes } from "../request/body-bytes.js";
import { redactInput } from "../redaction.js";
import { issuesUnder } from "../refusal.js";
import type { Upload } from "./upload-source.js";
import { RECORD_SEPARATOR } from "../../wire/media-types.js";

/** The lines of JSON Lines, or the records of a JSON text sequence, which its first byte tells apart. */
async function* recordsOf({
  next,
  maxHeldBytes,
}: Upload): AsyncGenerator<Uint8Array, void> {
  let separator: number | undefined;
  let pieces: Uint8Array[] = [];
  let size = 0;
  for (let chunk; (chunk = await next());) {
    for (let start = 0; start < chunk.length;) {
      separator ??= (
        chunk[0] === RECORD_SEPARATOR.charCodeAt(0) ? RECORD_SEPARATOR : "\n"
      ).charCodeAt(0);
      const end = chunk.indexOf(separator, start);
      const piece = chunk.subarray(start, end < 0 ? undefined : end);
      pieces.push(piece);
      size += piece.length;
      if (size > maxHeldBytes) throw tooLarge(maxHeldBytes, "An item");
      if (end < 0) break;
      if (size > 0) yield concat(pieces, size);
      [pieces, size, start] = [[], 0, end + 1];
    }
  }
  yield concat(pieces, size);
}

/** Each item is checked before it is given. */
export async function* uploadedItems(
  upload: Upload,
): AsyncGenerator<unknown, void> {
  const { content, contentType, strictness } = upload;
  const item = { ...content, format: "json" } as const;
  let index = 0;
  try {
    for await (const record of recordsOf(upload)) {
      if (record.every((byte) => " \t\r\n".includes(String.fromCharCode(byte))))
        continue;
      const { value, issues } = decodeBody(
        record as BodyBytes,
        contentType,
        item,
        strictness,
      );
      if (issues.length > 0) throw upload.breach(issuesUnder([index], issues));
      index++;
      yield* redactInput([value], content.redaction) as unknown[];
    }
  } catch (error) {
    upload.fail(error);
  }
}
