import { concat } from "../../wire/line-splitter.js";
import { Refusal } from "../refusal.js";

const MEBIBYTE = 2 ** 20;
export const DEFAULT_MAX_BODY_BYTES = MEBIBYTE;

/** `Uint8Array<ArrayBuffer>`, written so that TypeScript before 5.7 reads it too. */
export type BodyBytes = ReturnType<Uint8Array["slice"]>;

export function tooLarge(maxBytes: number, subject = "A request"): Refusal {
  const limit =
    maxBytes > 0 && maxBytes % MEBIBYTE === 0
      ? `${maxBytes / MEBIBYTE} MiB`
      : `${maxBytes} bytes`;
  return new Refusal(413, `${subject} may hold at most ${limit}.`);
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

/** Gives the next chunk of a body, or `undefined` at its end. Throws a `Refusal` where the body is at fault. */
export type NextChunk = () => Promise<Uint8Array | undefined>;

/** `failure` is the message for a stream that fails. */
export function limitedChunks(
  stream: ReadableStream<Uint8Array>,
  maxBytes: number,
  failure: string,
): NextChunk {
  const reader = stream.getReader();
  let size = 0;
  return async () => {
    const { value: chunk } = await reader.read().catch((error: unknown) => {
      throw error instanceof Refusal ? error : new Refusal(400, failure);
    });
    size += chunk?.length ?? 0;
    if (size > maxBytes) throw tooLarge(maxBytes);
    return chunk;
  };
}

export function startingWith(first: Uint8Array, next?: NextChunk): NextChunk {
  const unread = [first];
  return async () => unread.pop() ?? next?.();
}

export function streamOfChunks(next: NextChunk): ReadableStream<Uint8Array> {
  async function pull(
    controller: ReadableStreamDefaultController<Uint8Array>,
  ): Promise<void> {
    const chunk = await next();
    if (chunk) controller.enqueue(chunk);
    else controller.close();
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

export async function readAll(next: NextChunk): Promise<BodyBytes> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let chunk; (chunk = await next());) {
    size += chunk.length;
    chunks.push(chunk);
  }
  return concat(chunks, size) as BodyBytes;
}

/** Starts to read a body; `undefined` where it is empty. Past the limit reading stops. */
export async function requestChunks(
  request: Request,
  maxBytes: number,
): Promise<NextChunk | undefined> {
  const announcedSize = Number(request.headers.get("content-length"));
  if (announcedSize > maxBytes) throw tooLarge(maxBytes);
  if (request.bodyUsed) throw alreadyRead();
  // A body past the limit is left as it is. To cancel it would close the connection before the refusal is sent.
  const next = limitedChunks(
    // In Firefox a request has no `body`, even where it has content.
    request.body ?? (await request.blob()).stream(),
    maxBytes,
    "The body broke off before its end.",
  );
  let first = await next();
  while (first?.length === 0) first = await next();
  // Express's parsers read the socket, so the `Request` that is made afterwards seems unused and empty.
  if (!first && request.body && announcedSize > 0) throw alreadyRead();
  return first && startingWith(first, next);
}

/** Reads a body whole. Past the limit it stops reading, and throws a `Refusal`. */
export async function readBytes(
  request: Request,
  maxBytes: number,
): Promise<BodyBytes> {
  const next = await requestChunks(request, maxBytes);
  return next ? readAll(next) : new Uint8Array();
}
