import type { Check } from "../../checks/issues.js";
import { responseFindings } from "../../drift/report.js";
import { jsonOf } from "../../wire/json-of.js";
import {
  isJsonType,
  mediaKindOf,
  RECORD_SEPARATOR,
} from "../../wire/media-types.js";
import type { Reader } from "../operation.js";
import { isFittingJson, json, readText } from "./response.js";
import { DONE, itemsOf, MORE, type Framing } from "./streams.js";
import { parsed, validatedJson, type Parse } from "./validation.js";

/** A string, a bracket, a comma or a line break. */
const FRAMING_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{},\n]/g;

function depthChangeOf(token: string): number {
  if (token === "{" || token === "[") return 1;
  return token === "}" || token === "]" ? -1 : 0;
}

/** How many more brackets a line of JSON opens than it closes. No string of JSON spans lines. */
function openedBy(line: string): number {
  let opened = 0;
  for (const [token] of line.matchAll(FRAMING_TOKEN))
    opened += depthChangeOf(token);
  return opened;
}

/** The texts of the values that commas or line breaks part. Dates and long numbers are read from these. */
function valueTextsIn(text: string): string[] {
  const texts: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(FRAMING_TOKEN)) {
    depth += depthChangeOf(token);
    if (depth !== 0 || (token !== "," && token !== "\n")) continue;
    texts.push(text.slice(start, index));
    start = index + 1;
  }
  return [...texts, text.slice(start)].filter((one) => one.trim());
}

/** The members of an array that is not itself an item, or else the text alone. */
function itemTextsIn(text: string, check: Check, parse?: Parse): string[] {
  const fits = (one: string): boolean => isFittingJson(one, check, parse);
  if (!/^\s*\[/.test(text) || !jsonOf(text) || fits(text)) return [text];
  const members = valueTextsIn(text.trim().slice(1, -1));
  const isNeverItem = responseFindings(check, []).some(
    ({ breaksType }) => breaksType,
  );
  return isNeverItem || members.some(fits) ? members : [text];
}

/**
 * JSON Lines and JSON text sequences. An item may span lines in a sequence, and where the stream is labelled as
 * plain JSON, which may also be an array of the items. An item is given as soon as it, or its array, is whole.
 */
export function lines(check: Check, parse?: Parse): Reader {
  return async (answer) => {
    const isJson = isJsonType(answer.headers.get("content-type") ?? "");
    let spansLines = isJson;
    let held: string[] = [];
    let depth = 0;

    function release(): string[] {
      const text = held.join("\n");
      held = [];
      depth = framing.heldSize = 0;
      const isMark = text.trim() === answer.endMark;
      return isJson && !isMark ? itemTextsIn(text, check, parse) : [text];
    }

    const framing = {
      heldSize: 0,
      *piecesOf(line: string, size: number, isLast: boolean): Iterable<string> {
        for (const [index, piece] of line.split(RECORD_SEPARATOR).entries()) {
          if (index > 0) {
            spansLines = true;
            yield* release();
          }
          held.push(piece);
          if (spansLines) depth += openedBy(piece);
          if (depth <= 0 || isLast) yield* release();
          else framing.heldSize += size;
        }
      },
      take(text: string): unknown {
        answer.text = text;
        if (text.trim() === answer.endMark) return DONE;
        return text.trim() ? parsed(answer, text, check, parse) : MORE;
      },
    } satisfies Framing;
    return itemsOf(answer, framing, check);
  };
}

/** An array that may also come as JSON Lines, one for each member. */
export function arrayOrLines(check: Check, parse?: Parse): Reader {
  return async (answer) => {
    const type = answer.headers.get("content-type") ?? "application/json";
    const isLines = mediaKindOf(type) === "lines";
    if (!isLines && !isJsonType(type)) return json(check, parse)(answer);
    const text = await readText(answer);
    const fits = (one: string): boolean => isFittingJson(one, check, parse);
    if (fits(text)) return validatedJson(answer, text, check, parse);
    const members = valueTextsIn(text.replaceAll(RECORD_SEPARATOR, "\n"));
    const array = `[${members.join(",")}]`;
    // One value that is no member is more likely another answer than a line.
    const isArray = isLines || members.length > 1 || fits(array);
    return validatedJson(answer, isArray ? array : text, check, parse);
  };
}
