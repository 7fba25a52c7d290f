import type { Check } from "../../checks/issues.js";
import { rejectSize } from "./answer.js";
import { passUnparsed, reportDrift } from "./drift.js";
import { LineSplitter } from "../../wire/line-splitter.js";
import { openBody } from "./open-body.js";
import type { Answer, ByteSource, Reader } from "../operation.js";
import { sizeLimitOf } from "./response.js";
import { onAbort, throwIfAborted } from "../transport/timers.js";
import { validated } from "./validation.js";

/** A line gave no item. */
export const MORE: unique symbol = Symbol();
/** A line ended the stream. */
export const DONE: unique symbol = Symbol();

/** Turns the lines of one stream into items. */
export interface Framing {
  /** The bytes that are held for the next item. */
  readonly heldSize: number;
  /** The texts that a line completes, where lines and items differ. `take` then gets each of them. */
  piecesOf?(line: string, size: number, isLast: boolean): Iterable<string>;
  /** Gives an item, `MORE` or `DONE`. `isLast` marks what follows the last line break. */
  take(line: string, size: number, isLast: boolean): unknown;
  /** After a failed read, gives a body that goes on from the last item, or throws. */
  resume?(error: unknown, signal: AbortSignal): Promise<ByteSource>;
}

/** Reads only as far as the consumer has asked, so memory stays flat. */
export function itemsOf(
  answer: Answer,
  framing: Framing,
  check: Check,
): AsyncIterable<unknown> {
  const { signal } = answer.request.options;
  const limit = sizeLimitOf(answer);
  // Aborted when the consumer leaves the loop.
  const reading = new AbortController();
  let body = openBody(answer);
  const contentType = answer.headers.get("content-type") ?? "";
  let splitter = new LineSplitter(contentType);
  answer.hasItems = true;

  function checkSize(lineSize: number): void {
    if (framing.heldSize + lineSize <= limit) return;
    answer.text = "";
    rejectSize(answer, "an item within maxResponseBytes", limit);
  }

  async function resume(error: unknown): Promise<void> {
    if (!framing.resume || signal?.aborted) throw error;
    const stopListening = onAbort(signal, () => reading.abort(signal?.reason));
    try {
      body = await framing.resume(error, reading.signal);
      splitter = new LineSplitter(contentType);
    } finally {
      stopListening();
    }
  }

  async function nextChunk(): Promise<Uint8Array | undefined> {
    while (!reading.signal.aborted) {
      try {
        return await body.read();
      } catch (error) {
        await resume(error).catch((failure) => {
          if (!reading.signal.aborted) throw failure;
        });
        throwIfAborted(signal);
      }
    }
    return undefined;
  }

  async function* read(): AsyncGenerator<unknown, void> {
    try {
      for (let isLast = false; !isLast;) {
        const chunk = await nextChunk();
        if (reading.signal.aborted) return;
        isLast = !chunk;
        for (const line of chunk ? splitter.push(chunk) : [splitter.end()]) {
          throwIfAborted(signal);
          checkSize(splitter.lineSize);
          answer.isGarbled = splitter.isGarbled;
          for (const piece of framing.piecesOf?.(
            line,
            splitter.lineSize,
            isLast,
          ) ?? [line]) {
            let item: unknown;
            try {
              item = framing.take(piece, splitter.lineSize, isLast);
            } catch (error) {
              answer.wasRead = true;
              yield passUnparsed(answer, error);
              continue;
            }
            if (item === DONE) return;
            if (item !== MORE) yield validated(answer, item, check);
          }
        }
        checkSize(splitter.pendingSize);
      }
    } finally {
      body.close();
      void reportDrift(answer);
    }
  }

  const items = read();
  const leave = items.return.bind(items);
  // A generator that has not begun, or that waits for a chunk, would not reach its `finally`.
  items.return = (value) => {
    reading.abort();
    body.close();
    return leave(value);
  };
  return items;
}

/** A stream that ends at an item whose text is this mark. */
export function endingAt(mark: string, read: Reader): Reader {
  return (answer) => {
    answer.endMark = mark;
    return read(answer);
  };
}
