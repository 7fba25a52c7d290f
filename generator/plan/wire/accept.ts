// What a call asks for.
import type { Content } from "../../model/api.js";
import {
  acceptChoices,
  contentsOf,
  isStream,
  mediaTypesOf,
  type Outcomes,
  type StreamFlag,
} from "../outcomes.js";
import { applied, literal, record, type Term } from "./terms.js";

/** The `Accept` header, or the two between which a call's flag chooses. */
export type Accept =
  string | (StreamFlag & { readonly streamed: string; readonly whole: string });

/** A media type with its declared parameters, as a header names it. */
export function headerValueOf({
  mediaType,
  mediaTypeParameters,
}: Content): string {
  return mediaTypeParameters && !mediaType.includes("*")
    ? `${mediaType}; ${mediaTypeParameters}`
    : mediaType;
}

/** A step that adds the declared parameters to the type that a call's `accept` chooses. */
export function acceptStep(outcomes: Outcomes): Term | undefined {
  const choices = Object.values(acceptChoices(outcomes)).flat();
  const entries = contentsOf(outcomes.successes).flatMap(
    ({ mediaType, mediaTypeParameters }) =>
      mediaTypeParameters && choices.includes(mediaType)
        ? [[mediaType, literal(mediaTypeParameters)] as const]
        : [],
  );
  const parameters = record(new Map(entries));
  return parameters && applied("acceptWith", parameters);
}

/** Where there is JSON it comes first, as the one form that is checked against a schema. */
function acceptHeader(contents: readonly Content[]): string {
  const preferred = mediaTypesOf(
    contents.filter(({ format }) => format === "json"),
  );
  const types = contents.map((content) =>
    preferred.length > 0 && !preferred.includes(content.mediaType)
      ? `${headerValueOf(content)};q=0.9`
      : headerValueOf(content),
  );
  return [...new Set(types)].join(", ") || "*/*";
}

/** `undefined` where the runtime's default fits. */
export function acceptOf({
  successes,
  streamFlag,
}: Outcomes): Accept | undefined {
  const contents = contentsOf(successes).filter((one) => !one.isAlternate);
  if (streamFlag) {
    return {
      ...streamFlag,
      streamed: acceptHeader(contents.filter(isStream)),
      whole: acceptHeader(contents.filter((one) => !isStream(one))),
    };
  }
  const header = acceptHeader(contents);
  return header === "application/json" ? undefined : header;
}
