import type { Check } from "../../checks/issues.js";
import { isJsonType, RECORD_SEPARATOR } from "../../wire/media-types.js";
import type { Reader } from "../operation.js";
import { DONE, itemsOf, MORE, type Framing } from "./streams.js";
import { parsed, type Parse } from "./validation.js";

const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/g;

/** How many more brackets a line of JSON opens than it closes. No string of JSON spans lines. */
function openedBy(line: string): number {
  let opened = 0;
  for (const [token] of line.matchAll(STRING_OR_BRACKET)) {
    if (token === "{" || token === "[") opened++;
    else if (token === "}" || token === "]") opened--;
  }
  return opened;
}

/**
 * JSON Lines and JSON text sequences. An item may span lines in a sequence, and where the stream is labelled as
 * plain JSON. It is given as soon as it is whole.
 */
export function lines(check: Check, parse?: Parse): Reader {
  return async (answer) => {
    let spansLines = isJsonType(answer.headers.get("content-type") ?? "");
    let held: string[] = [];
    let depth = 0;

    function dispatch(): unknown {
      const text = held.join("\n");
      held = [];
      depth = framing.heldSize = 0;
      answer.text = text;
      if (text.trim() === answer.endMark) return DONE;
      return text.trim() ? parsed(answer, text, check, parse) : MORE;
    }

    const framing = {
      heldSize: 0,
      piecesOf: (line: string) =>
        line
          .split(RECORD_SEPARATOR)
          .flatMap((piece, index) =>
            index > 0 ? [RECORD_SEPARATOR, piece] : piece,
          ),
      take(piece: string, size: number, isLast: boolean): unknown {
        if (piece === RECORD_SEPARATOR) {
          spansLines = true;
          return dispatch();
        }
        held.push(piece);
        if (spansLines) depth += openedBy(piece);
        if (depth <= 0 || isLast) return dispatch();
        framing.heldSize += size;
        return MORE;
      },
    } satisfies Framing;
    return itemsOf(answer, framing, check);
  };
}
