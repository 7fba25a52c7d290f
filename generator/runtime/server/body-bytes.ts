import { concat } from "../wire/line-splitter.js";
import { Refusal } from "./refusal.js";

const MEBIBYTE = 2 ** 20;
export const DEFAULT_MAX_BODY_BYTES = MEBIBYTE;

/** `Uint8Array<ArrayBuffer>`, written so that TypeScript before 5.7 reads it too. */
export type BodyBytes = ReturnType<Uint8Array["slice"]>;

export function tooLarge(maxBytes: number): Refusal {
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

export function fromBase64(text: string): BodyBytes | undefined {
  try {
    return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
  } catch {
    return undefined;
  }
}

/** Past the limit it stops reading, and throws a `Refusal`. `failure` is the message for a stream that fails. */
export async function readStream(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  maxBytes: number,
  failure: string,
): Promise<BodyBytes> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (;;) {
    const { value: chunk } = await reader.read().catch(() => {
      throw new Refusal(400, failure);
    });
    if (!chunk) return concat(chunks, size) as BodyBytes;
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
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
  // A body past the limit is left as it is. To cancel it would close the connection before the refusal is sent.
  const bytes = await readStream(
    body.getReader(),
    maxBytes,
    "The body broke off before its end.",
  );
  // Express's parsers read the socket, so the `Request` that is made afterwards seems unused and empty.
  if (bytes.length === 0 && announcedSize > 0) throw alreadyRead();
  return bytes;
}
