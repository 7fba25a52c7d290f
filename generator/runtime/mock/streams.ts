import type { EventItem, StreamRules } from "../server/endpoint.js";
import { endText, eventText, lineText } from "../server/response/framing.js";
import type { Recipe } from "./recipe.js";
import { contentOf, type Content } from "./routes.js";

type Stream<T> = Content<readonly T[]>;

const EVENT_STREAM = "text/event-stream";

/** What an event can carry, whatever its schema allows. */
const EVENT: Recipe = {
  type: "object",
  required: { data: "unknown" },
  patternProperties: [
    [/^(event|id)$/, { type: "string", pattern: /^.+$/ }],
    [/^retry$/, { type: "integer", minimum: 0 }],
  ],
};

function eventStream<T>(
  recipe: Recipe,
  mediaType: string,
  kind: EventItem,
): Stream<T> {
  const isWholeEvent = kind === "event" || kind === "jsonEvent";
  return {
    ...contentOf<readonly T[]>(mediaType, recipe, (item) =>
      eventText(item, kind),
    ),
    stream: true,
    recipes: isWholeEvent ? [recipe, EVENT] : [recipe],
  };
}

export function lines<T>(recipe: Recipe<T>, mediaType: string): Stream<T> {
  return {
    ...contentOf<readonly T[]>(mediaType, recipe, (item) =>
      lineText(item, mediaType),
    ),
    stream: true,
  };
}

/** An item is an event whose `data` is text. */
export function events<T>(
  recipe: Recipe<T>,
  mediaType = EVENT_STREAM,
): Stream<T> {
  return eventStream(recipe, mediaType, "event");
}

/** An item is an event whose `data` is JSON. */
export function jsonEvents<T>(
  recipe: Recipe<T>,
  mediaType = EVENT_STREAM,
): Stream<T> {
  return eventStream(recipe, mediaType, "jsonEvent");
}

/** An item is the JSON in an event's `data`. */
export function jsonData<T>(
  recipe: Recipe<T>,
  mediaType = EVENT_STREAM,
): Stream<T> {
  return eventStream(recipe, mediaType, "json");
}

/** An item is the text of an event's `data`. */
export function textData<T>(
  recipe: Recipe<T>,
  mediaType = EVENT_STREAM,
): Stream<T> {
  return eventStream(recipe, mediaType, "text");
}

/** A stream whose events have names, or that ends in a mark. */
export function framed<T>(
  stream: Stream<T>,
  { nameTag, endMark }: StreamRules,
): Stream<T> {
  return {
    ...stream,
    write: nameTag ? (item) => eventText(item, "json", nameTag) : stream.write,
    end: endText(endMark, stream.mediaType),
  };
}
