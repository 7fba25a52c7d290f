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

/** Also gives the URL after redirects, which the document's own references start from. */
export async function fetchBytes(
  url: string,
): Promise<{ bytes: Uint8Array; base: string }> {
  try {
    const response = await fetch(url, {
      headers: { accept: "application/json, application/yaml, */*;q=0.5" },
      signal: AbortSignal.timeout(LIMITS.remoteSeconds * 1000),
    });
    if (!response.ok) {
      await response.body?.cancel();
      throw new Error(`the server answered ${response.status}`);
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw tooLarge();
      chunks.push(chunk);
    }
    return { bytes: Buffer.concat(chunks), base: response.url };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { name, message, cause } = error as Error;
    const reason =
      name === "TimeoutError"
        ? `no complete answer came in ${LIMITS.remoteSeconds} seconds`
        : (cause instanceof Error && cause.message) || message;
    throw new Refusal(
      "unreadable-file",
      `The document cannot be fetched: ${reason}.`,
      "Check the URL, or save the document beside the spec and refer to that file.",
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
