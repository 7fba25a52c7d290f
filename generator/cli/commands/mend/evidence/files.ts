import { createReadStream } from "node:fs";
import { UsageError } from "../../../terminal/usage-error.js";
import { shown } from "../../../../support/paths.js";

/** The text of a file, piece by piece, without a byte-order mark. */
export async function* textOf(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const chunk of createReadStream(path))
      yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = {
      ENOENT: "does not exist",
      EISDIR: "is a folder. Name the files in it",
      ERR_ENCODING_INVALID_ENCODED_DATA:
        "is not UTF-8 text. It may be UTF-16, Windows-1252 or compressed: save it as UTF-8",
    };
    throw new UsageError(
      `${shown(path)} ${causes[code ?? ""] ?? `cannot be read: ${message}`}.`,
    );
  }
}

/** The content decides too, since a HAR file is often saved as `.json`. */
export async function isHar(path: string): Promise<boolean> {
  if (/\.har$/i.test(path)) return true;
  if (/\.jsonl$/i.test(path)) return false;
  for await (const start of textOf(path))
    return /^\s*\{\s*"log"\s*:\s*\{/.test(start);
  return false;
}
