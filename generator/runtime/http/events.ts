import { issuesOf, type Check } from "../checks/issues.js";
import type { Answer, Reader } from "./operation.js";
import { parsedBy, type Parse } from "./parsers.js";
import { noted, parsed } from "./response.js";
import { DONE, itemsOf, MORE, type Framing } from "./streams.js";

interface ServerEvent {
  data: string;
  event?: string;
  id?: string;
  retry?: number;
}

/** Server-sent events, by the HTML standard. An event has only the fields that were sent with it. */
function eventReader(
  check: Check,
  itemOf: (event: ServerEvent, answer: Answer) => unknown,
): Reader {
  return async (answer) => {
    let fields: Omit<ServerEvent, "data"> = {};
    let data: string[] = [];

    function dispatch(): unknown {
      const event = data.length > 0 && { ...fields, data: data.join("\n") };
      fields = {};
      data = [];
      framing.heldSize = 0;
      if (!event) return MORE;
      noted(answer, event.data);
      return itemOf(event, answer);
    }

    const framing = {
      heldSize: 0,
      take(line: string, size: number, isLast: boolean): unknown {
        // An event that the end of the stream cuts short is dropped.
        if (isLast) return MORE;
        if (line === "") return dispatch();
        const colon = line.includes(":") ? line.indexOf(":") : line.length;
        const name = line.slice(0, colon);
        const value = line.slice(colon + (line[colon + 1] === " " ? 2 : 1));
        if (name === "data") {
          data.push(value);
          framing.heldSize += size;
        } else if (name === "event") {
          if (value) fields.event = value;
          else delete fields.event;
        } else if (name === "id" && !value.includes("\0")) fields.id = value;
        else if (name === "retry" && /^\d+$/.test(value)) {
          fields.retry = Number(value);
        }
        return MORE;
      },
    } satisfies Framing;
    return itemsOf(answer, framing, check);
  };
}

/** Each event, with its `data` as text. */
export function events(check: Check): Reader {
  return eventReader(check, (event) => event);
}

/** The text of each event's `data`. */
export function eventTexts(check: Check): Reader {
  return eventReader(check, ({ data }) => data);
}

/** The JSON in each event's `data`. `[DONE]` ends the stream, and empty data only keeps it alive. */
export function eventData(check: Check, parse?: Parse): Reader {
  return eventReader(check, ({ data }, answer) => {
    if (data.trim() === "[DONE]") return DONE;
    return data.trim() ? parsedBy(answer, data, check, parse) : MORE;
  });
}

/** Each event, with its `data` parsed. The schema may also allow events whose `data` is plain text. */
export function jsonEvents(check: Check, parse?: Parse): Reader {
  return eventReader(check, (event, answer) => {
    const { data, ...fields } = event;
    if (data.trim() === "[DONE]") return DONE;
    const fitsAsText = (): boolean => issuesOf(check, event).length === 0;
    let item: unknown;
    try {
      item = { ...fields, data: parsed(answer, data) };
    } catch (error) {
      if (fitsAsText()) return event;
      if (!data.trim()) return MORE;
      throw error;
    }
    if (parse) {
      // The check speaks of the whole event, so the whole event is what is revived.
      const head = JSON.stringify({ ...fields, data: 0 }).slice(0, -2);
      item = parse(`${head}${data}}`, check);
    }
    return issuesOf(check, item).length > 0 && fitsAsText() ? event : item;
  });
}
