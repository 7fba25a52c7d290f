import { json, text, type Content } from "./routes.js";
import type { Recipe } from "./recipe.js";

type Fields = Readonly<Record<string, unknown>>;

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

function eventText(data: unknown, fields: Fields = {}): string {
  const rows = [
    ...["event", "id", "retry"].flatMap((name) =>
      fields[name] === undefined ? [] : `${name}: ${fields[name]}`,
    ),
    ...String(data)
      .split(/\r\n?|\n/)
      .map((row) => `data: ${row}`),
  ];
  return `${rows.join("\n")}\n\n`;
}

function streamOf<T>(
  item: Content,
  write: Content["write"],
  ...limits: Recipe[]
): Content<readonly T[]> {
  const { mediaType, check, recipes } = item;
  return {
    mediaType,
    stream: true,
    recipes: [...recipes, ...limits],
    check,
    write,
  };
}

function dataOf<T>(item: Content): Content<readonly T[]> {
  return streamOf(item, (data) => eventText(item.write(data)));
}

function eventsOf<T>(item: Content): Content<readonly T[]> {
  return streamOf(
    item,
    (event) =>
      eventText(item.write((event as Fields)["data"]), event as Fields),
    EVENT,
  );
}

export function lines<T>(
  recipe: Recipe<T>,
  mediaType: string,
): Content<readonly T[]> {
  const item = json(recipe, mediaType);
  const separator = mediaType.endsWith("json-seq") ? "\u001e" : "";
  return streamOf(item, (value) => `${separator}${item.write(value)}\n`);
}

/** An item is an event whose `data` is text. */
export function events<T>(
  recipe: Recipe<T>,
  mediaType = EVENT_STREAM,
): Content<readonly T[]> {
  return eventsOf(text(recipe, mediaType));
}

/** An item is an event whose `data` is JSON. */
export function jsonEvents<T>(
  recipe: Recipe<T>,
  mediaType = EVENT_STREAM,
): Content<readonly T[]> {
  return eventsOf(json(recipe, mediaType));
}

/** An item is the JSON in an event's `data`. */
export function jsonData<T>(
  recipe: Recipe<T>,
  mediaType = EVENT_STREAM,
): Content<readonly T[]> {
  return dataOf(json(recipe, mediaType));
}

/** An item is the text of an event's `data`. */
export function textData<T>(
  recipe: Recipe<T>,
  mediaType = EVENT_STREAM,
): Content<readonly T[]> {
  return dataOf(text(recipe, mediaType));
}
