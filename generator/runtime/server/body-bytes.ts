import { concat } from "../wire/line-splitter.js";
import { Refusal } from "./refusal.js";

const MEBIBYTE = 2 ** 20;
export const DEFAULT_MAX_BODY_BYTES = MEBIBYTE;

/** `Uint8Array<ArrayBuffer>`, written so that TypeScript before 5.7 reads it too. */
export type BodyBytes = ReturnType<Uint8Array["slice"]>;

function tooLarge(maxBytes: number): Refusal {
  const limit =
    maxBytes > 0 && maxBytes % MEBIBYTE === 0
      ? `${maxBytes / MEBIBYTE} MiB`
      : `${maxBytes} bytes`;
  return new Refusal(413, `A request may hold at most ${limit}.`);
}

function alreadyRead(): TypeError {
  return new TypeError(
    "The request's body has been read already. Take away the body parser that runs before the handler.",
  );
}

async function nextChunk(
  reader: ReadableStreamDefaultReader<Uint8Array>,
): Promise<Uint8Array | undefined> {
  try {
    return (await reader.read()).value;
  } catch {
    throw new Refusal(400, "The body broke off before its end.");
  }
}

/** Reads a body whole. Past the limit it stops reading, and throws a `Refusal`. */
export async function readBytes(
  request: Request,
  maxBytes: number,
): Promise<BodyBytes> {
  const announcedSize = Number(request.headers.get("content-length"));
  if (announcedSize > maxBytes) throw tooLarge(maxBytes);
  if (request.bodyUsed) throw alreadyRead();
  const { body } = request;
  if (!body) {
    // In Firefox a request has no `body`, even where it has content.
    const bytes = new Uint8Array(await request.arrayBuffer());
    if (bytes.length > maxBytes) throw tooLarge(maxBytes);
    return bytes;
  }
  const reader = body.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (
    let chunk = await nextChunk(reader);
    chunk;
    chunk = await nextChunk(reader)
  ) {
    size += chunk.length;
    // The body is left as it is. To cancel it would close the connection before the refusal is sent.
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  // Express's parsers read the socket, so the `Request` that is made afterwards seems unused and empty.
  if (size === 0 && announcedSize > 0) throw alreadyRead();
  return concat(chunks, size) as BodyBytes;
}
