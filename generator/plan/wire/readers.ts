// Which reader an answer gets.
import type { ApiResponse, Content } from "../../model/api.js";
import { alternativesOf, propertiesOf } from "../../model/alternatives.js";
import type { Definitions, Schema } from "../../model/schema.js";
import { bodyReadings, formRules, headerReadings } from "./readings.js";
import {
  applied,
  codec,
  fromRuntime,
  literal,
  named,
  parserFor,
  record,
  type ClientFunction,
  type Term,
} from "./terms.js";
import { isJsonType } from "../../runtime/wire/media-types.js";

const EVENT_READERS = {
  event: "events",
  jsonEvent: "jsonEvents",
  json: "eventData",
  text: "eventTexts",
} as const;

const ERROR_WORD = /error|failure|exception|problem/i;

/** Whether an error would pass for an item only because the schema asks for so little. */
function isLoose(schema: Schema, definitions: Definitions): boolean {
  const alternatives = alternativesOf(schema, definitions);
  const words = alternatives.flatMap((one) => [
    one.id ? definitions.get(one.id)!.name : "",
    ...propertiesOf(one).flatMap(({ name, schema }) => [
      name,
      ...alternativesOf(schema, definitions).map(({ value }) =>
        value === "error" ? value : "",
      ),
    ]),
  ]);
  return (
    alternatives.some(
      (one) =>
        ["object", "string", "unknown"].includes(one.kind) &&
        !propertiesOf(one).some(({ required }) => required),
    ) && !words.some((word) => ERROR_WORD.test(word))
  );
}

/** The reader of JSON or of a stream. */
function parserOf(
  {
    format,
    mediaType,
    schema,
    item = "event",
    hasTextEvents,
    allowsLines,
  }: Content,
  definitions: Definitions,
): ClientFunction {
  if (item === "json" && isLoose(schema, definitions)) return "looseEventData";
  if (hasTextEvents) return "mixedEvents";
  if (format === "events") return EVENT_READERS[item];
  if (format === "lines") return "lines";
  if (allowsLines) return "arrayOrLines";
  return isJsonType(mediaType) ? "json" : "unlabelledJson";
}

function contentReader(
  content: Content,
  subject: string,
  definitions: Definitions,
): Term {
  const { format, schema, item = "event", eventTag, endMark } = content;
  if (format === "bytes") return named("bytes");
  const fits = codec(schema, subject);
  if (format === "text") {
    const readings = bodyReadings(schema, definitions);
    return applied(readings.length > 0 ? "textAs" : "text", fits, ...readings);
  }
  if (format === "form") {
    const rules = formRules(content, subject, definitions);
    return applied(
      "formAnswer",
      fits,
      fromRuntime("server", "formParser", [rules]),
    );
  }
  const parse =
    !(format === "events" && item === "event") &&
    parserFor(schema, definitions);
  const reader = eventTag
    ? applied("taggedEventData", literal(eventTag.property), fits, parse)
    : applied(parserOf(content, definitions), fits, parse);
  return endMark ? applied("endingAt", literal(endMark), reader) : reader;
}

function bodyReader(
  contents: readonly Content[],
  subject: string,
  definitions: Definitions,
): Term {
  const [first, ...others] = contents;
  if (!first) return named("empty");
  if (first.allowsAnyBody) return named("anyBody");
  // A lone JSON reader checks the type itself, which spares most clients the matching of types.
  if (first.format === "json" && isJsonType(first.mediaType) && !others[0])
    return contentReader(first, subject, definitions);
  const readers = (isAlternate: true | undefined): Term | undefined =>
    record(
      contents
        .filter((one) => one.isAlternate === isAlternate)
        .map((one) => [
          one.mediaType,
          contentReader(one, subject, definitions),
        ]),
    );
  return applied("byType", readers(undefined), readers(true));
}

/** Reads the body and the declared headers. `name` is the operation's. */
export function readerOf(
  { status, contents, headers = [] }: ApiResponse,
  name: string,
  definitions: Definitions,
): Term {
  const body = bodyReader(contents, `${name} ${status}`, definitions);
  const declared = record(
    headers.map((header) => [
      header.name,
      applied(
        "header",
        codec(header.schema, `${name} ${header.name}`),
        ...headerReadings(header, definitions),
      ),
    ]),
  );
  return declared ? applied("withHeaders", body, declared) : body;
}
