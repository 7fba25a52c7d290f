import { readFileSync, statSync } from "node:fs";
import { LIMITS, tooLarge } from "./limits.js";
import { Refusal } from "./parsed.js";

export function readBytes(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is a folder or a device");
    if (stats.size > LIMITS.fileBytes) throw tooLarge();
    return readFileSync(path);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Refusal(
      "unreadable-file",
      code === "ENOENT"
        ? "The file does not exist."
        : `The file cannot be read: ${message}.`,
      "Check the path.",
    );
  }
}

/** Drops a byte-order mark, and makes every line end a line feed. */
export function textOf(bytes: Uint8Array): string {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return text.replace(/\r\n?/g, "\n");
  } catch {
    throw new Refusal(
      "invalid-encoding",
      "The file is not UTF-8 text. It may be UTF-16, Windows-1252 or compressed.",
      "Save it with the encoding UTF-8.",
    );
  }
}
