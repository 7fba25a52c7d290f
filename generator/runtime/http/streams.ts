import type { Check } from "../checks/issues.js";
import { LineSplitter } from "./line-splitter.js";
import { openBody } from "./open-body.js";
import type { Answer, Reader } from "./operation.js";
import { parsedBy, type Parse } from "./parsers.js";
import { MAX_RESPONSE_BYTES, noted, reject, validated } from "./response.js";

/** A line gave no item. */
export const MORE: unique symbol = Symbol();
/** A line ended the stream. */
export const DONE: unique symbol = Symbol();

/** Turns the lines of one stream into items. */
export interface Framing {
  /** The bytes that are held for the next item. */
  readonly heldSize: number;
  /** Gives an item, `MORE` or `DONE`. `isLast` marks what follows the last line break. */
  take(line: string, size: number, isLast: boolean): unknown;
}

/** Reads only as far as the consumer has asked, so memory stays flat. */
export function itemsOf(
  answer: Answer,
  framing: Framing,
  check: Check,
): AsyncIterable<unknown> {
  const { client, options } = answer;
  const limit = client.maxResponseBytes ?? MAX_RESPONSE_BYTES;
  const body = openBody(answer);
  const splitter = new LineSplitter();
  let isLeft = false;

  function hold(size: number): void {
    if (framing.heldSize + size <= limit) return;
    answer.details.text = "";
    reject(answer, "an item within maxResponseBytes");
  }

  async function* read(): AsyncGenerator<unknown, void> {
    try {
      for (let isLast = false; !isLast;) {
        const chunk = await body.read();
        if (isLeft) return;
        isLast = !chunk;
        for (const line of chunk ? splitter.push(chunk) : [splitter.end()]) {
          options.signal?.throwIfAborted();
          hold(splitter.lineSize);
          const item = framing.take(line, splitter.lineSize, isLast);
          if (item === DONE) return;
          if (item !== MORE) yield await validated(answer, item, check);
        }
        hold(splitter.pendingSize);
      }
    } finally {
      body.close();
    }
  }

  const items = read();
  const leave = items.return.bind(items);
  // A generator that has not begun, or that waits for a chunk, would not reach its `finally`.
  items.return = (value) => {
    isLeft = true;
    body.close();
    return leave(value);
  };
  return items;
}

/** JSON Lines, and JSON text sequences with one line to an item. */
export function lines(check: Check, parse?: Parse): Reader {
  return async (answer) => {
    const take = (line: string): unknown => {
      const text = noted(
        answer,
        line.startsWith("\x1e") ? line.slice(1) : line,
      );
      return text.trim() ? parsedBy(answer, text, check, parse) : MORE;
    };
    return itemsOf(answer, { heldSize: 0, take }, check);
  };
}
