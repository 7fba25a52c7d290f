import { issuesOf, type Check } from "../../checks/issues.js";
import type { Answer, Reader } from "../operation.js";
import { reconnector, type EventPosition } from "./resume.js";
import { DONE, itemsOf, MORE, type Framing } from "./streams.js";
import { parsed, type Parse } from "./validation.js";
import { rejectErrorEvent } from "./answer.js";

/** The data with which many APIs end a stream of JSON. */
const END_MARK = "[DONE]";

/** The names, or the whole data, of events that only keep a connection open. */
const KEEP_ALIVE = /^(ping|pong|keep[-_ ]?alive|heart[-_]?beat)$/i;

/** The data of a keep-alive that has no name, such as `{"type":"ping"}`. */
const LONE_TAG = /^\{\s*"(?:type|event)"\s*:\s*"([\w -]+)"\s*\}$/;

interface ServerEvent {
  data: string;
  event?: string;
  id?: string;
  retry?: number;
}

/** A line is a name, then perhaps a colon, a space and a value. */
function fieldOf(line: string): { name: string; value: string } {
  const colon = line.indexOf(":");
  if (colon === -1) return { name: line, value: "" };
  const value = line.slice(colon + 1);
  return {
    name: line.slice(0, colon),
    value: value.startsWith(" ") ? value.slice(1) : value,
  };
}

type ItemOf = (event: ServerEvent, answer: Answer) => unknown;

/** Where the schema does not declare it, an event that keeps the stream alive is no item, and an error is a failure. */
function itemOrSignal(
  event: ServerEvent,
  answer: Answer,
  check: Check,
  itemOf: ItemOf,
): unknown {
  const data = event.data.trim();
  if (data === answer.endMark) return DONE;
  const isError = event.event === "error";
  const name = event.event ?? LONE_TAG.exec(data)?.[1] ?? data;
  if (!isError && !KEEP_ALIVE.test(name)) return itemOf(event, answer);
  try {
    const item = itemOf(event, answer);
    if (item === DONE && !isError) return DONE;
    if (typeof item !== "symbol" && issuesOf(check, item).length === 0)
      return item;
  } catch {
    // It is no item.
  }
  return isError ? rejectErrorEvent(answer) : MORE;
}

/** Whether the data of a keep-alive holds no more than such a word. */
function isIdle(data: unknown): boolean {
  if (typeof data === "string") return !data || KEEP_ALIVE.test(data);
  return typeof data === "object" && Object.values(data ?? {}).every(isIdle);
}

/** Server-sent events, by the HTML standard. An event has only the fields that were sent with it. */
function eventReader(check: Check, itemOf: ItemOf): Reader {
  return async (answer) => {
    const position: EventPosition = {};
    const reconnect = reconnector(answer, position);
    let fields: Omit<ServerEvent, "data"> = {};
    let data: string[] = [];

    function beginEvent(): void {
      fields = {};
      data = [];
      framing.heldSize = 0;
    }

    function dispatch(): unknown {
      const isEvent = data.length > 0 || fields.event === "error";
      const event = isEvent && { ...fields, data: data.join("\n") };
      if (fields.id !== undefined) position.lastEventId = fields.id;
      beginEvent();
      if (!event) return MORE;
      answer.text = event.data;
      return itemOrSignal(event, answer, check, itemOf);
    }

    const framing = {
      heldSize: 0,
      take(line: string, size: number, isLast: boolean): unknown {
        if (line === "" && !isLast) return dispatch();
        const { name, value } = fieldOf(line);
        if (name === "data") {
          data.push(value);
          framing.heldSize += size;
        } else if (name === "event") {
          if (value) fields.event = value;
          else delete fields.event;
        } else if (name === "id" && !value.includes("\0")) {
          fields.id = value;
        } else if (name === "retry" && /^\d+$/.test(value)) {
          fields.retry = Number(value);
          if (!isLast) position.retryMs = fields.retry;
        }
        // An event that the end of the stream cuts short is dropped, unless it is an error.
        return isLast && fields.event === "error" ? dispatch() : MORE;
      },
      resume(error: unknown, signal: AbortSignal) {
        beginEvent();
        return reconnect(error, signal);
      },
    } satisfies Framing;
    return itemsOf(answer, framing, check);
  };
}

/** Each event, with its `data` as text. */
export function events(check: Check): Reader {
  return eventReader(check, (event) => event);
}

/** The text of each event's `data`. An error is not part of that, nor a named keep-alive that says nothing else. */
export function eventTexts(check: Check): Reader {
  return eventReader(check, ({ event = "", data }) =>
    event === "error" || (KEEP_ALIVE.test(event) && isIdle(data)) ? MORE : data,
  );
}

function dataItem(
  data: string,
  answer: Answer,
  check: Check,
  parse?: Parse,
): unknown {
  if (data.trim() === END_MARK) return DONE;
  if (!data.trim()) return MORE;
  try {
    return parsed(answer, data, check, parse);
  } catch (error) {
    if (issuesOf(check, data).length > 0) throw error;
    return data;
  }
}

/**
 * The JSON in each event's `data`, or its text where the schema allows that. `[DONE]` ends the stream, and empty
 * data only keeps it alive.
 */
export function eventData(check: Check, parse?: Parse): Reader {
  return eventReader(check, ({ data }, answer) =>
    dataItem(data, answer, check, parse),
  );
}

/** As `eventData`, for a schema that declares no errors, but that an error or a keep-alive would fit. */
export function looseEventData(check: Check, parse?: Parse): Reader {
  return eventReader(check, ({ event = "", data }, answer) => {
    if (event === "error") return MORE;
    const item = dataItem(data, answer, check, parse);
    return KEEP_ALIVE.test(event) && isIdle(item) ? MORE : item;
  });
}

/** As `eventData`, where an event's name is this property of its JSON, unless the data has it too. */
export function taggedEventData(
  property: string,
  check: Check,
  parse?: Parse,
): Reader {
  return eventReader(check, ({ event, data }, answer) => {
    const members = /^\{\s*(.+)/s.exec(data.trim() || "{}")?.[1];
    if (event === undefined || members === undefined)
      return dataItem(data, answer, check, parse);
    // The text is edited, and not its value, since the text is what dates and long numbers are read from.
    const tag = `${JSON.stringify(property)}:${JSON.stringify(event)}`;
    const rest = members.startsWith('"') ? `,${members}` : members;
    const item = parsed(answer, `{${tag}${rest}`, check, parse);
    return data.trim() || issuesOf(check, item).length === 0 ? item : MORE;
  });
}

/** Each event, with its `data` parsed. The schema may also allow events whose `data` is plain text. */
export function jsonEvents(check: Check, parse?: Parse): Reader {
  return parsedEvents(check, parse, false);
}

/** As `jsonEvents`, where some kinds of event are plain text. Quotes around such a text are part of it. */
export function mixedEvents(check: Check, parse?: Parse): Reader {
  return parsedEvents(check, parse, true);
}

function parsedEvents(
  check: Check,
  parse: Parse | undefined,
  keepsQuotes: boolean,
): Reader {
  return eventReader(check, (event, answer) => {
    const { data, ...fields } = event;
    if (data.trim() === END_MARK) return DONE;
    const fitsAsText = (): boolean => issuesOf(check, event).length === 0;
    if (keepsQuotes && data.trim().startsWith('"') && fitsAsText())
      return event;
    let item: unknown;
    try {
      item = { ...fields, data: parsed(answer, data, check) };
    } catch (error) {
      if (fitsAsText()) return event;
      if (!data.trim()) return MORE;
      throw error;
    }
    // The check speaks of the whole event, so that is what is revived, and what a deferred member is found in.
    const members = Object.entries(fields).map(
      ([name, value]) => `"${name}":${JSON.stringify(value)}`,
    );
    answer.json = `{${[...members, `"data":${data}`].join(",")}}`;
    if (parse) item = parse(answer.json, check);
    return issuesOf(check, item).length > 0 && fitsAsText() ? event : item;
  });
}
