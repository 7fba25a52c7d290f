import type { ApiResponse, Content, Operation } from "../model/api.js";
import { factsOf } from "../model/facts.js";
import { holdsDates, needsReviving } from "../model/revival.js";
import { isSuccess } from "../model/status.js";
import type { Definitions, Schema } from "../model/schema.js";
import { resolve } from "../model/walk.js";
import { allowsBody, declaredFor } from "../runtime/server/statuses.js";
import { queryParameter } from "./groups.js";

export interface Outcomes {
  /** What a server may send: the successes, and the other responses as the spec declares them. */
  readonly responses: readonly ApiResponse[];
  /** Never empty: where the spec declares no success, there is a `2XX`. */
  readonly successes: readonly ApiResponse[];
  /** The other responses, as a client reads them. */
  readonly failures: readonly ApiResponse[];
  /** Present where the operation answers either whole or as a stream, and a request can say which. */
  readonly streamFlag?: StreamFlag;
}

/** The boolean that chooses between a whole answer and a stream. */
export interface StreamFlag {
  readonly in: "body" | "query";
  readonly name: string;
  readonly byDefault: boolean;
}

const REDIRECTS = new Set<unknown>([301, 302, 303, 307, 308]);

const ANY_BYTES: Content = {
  mediaType: "*/*",
  format: "bytes",
  schema: { kind: "binary" },
  encodings: [],
  examples: [],
};

export function isStream({ format }: Content): boolean {
  return format === "events" || format === "lines";
}

/** A failure is read whole, so that its connection never outlives the call. */
function asWhole(content: Content): Content {
  return isStream(content)
    ? { ...content, format: "text", schema: { kind: "string" } }
    : content;
}

/** What a success holds where none is declared: the `default`, or whatever a redirect leads to. */
function impliedContents({ method, responses }: Operation): readonly Content[] {
  const fallback = responses.find(({ status }) => status === "default");
  const redirects = responses.some(({ status }) => REDIRECTS.has(status));
  if (redirects) return method === "GET" ? [ANY_BYTES] : [];
  return fallback?.contents ?? [];
}

/** The text of a body never becomes a `Date`, and that of an event stays as it is. */
function asDelivered(content: Content, definitions: Definitions): Content {
  const { format, item, schema } = content;
  const staysText =
    format === "text"
      ? holdsDates(schema, definitions)
      : item === "text" && needsReviving(schema, definitions);
  return staysText ? { ...content, schema: { kind: "string" } } : content;
}

/** The operation with its bodies as a program meets them, and its responses sorted into successes and failures. */
export function withOutcomes(
  operation: Operation,
  definitions: Definitions,
): Operation & Outcomes {
  const delivered = (contents: readonly Content[]): Content[] =>
    contents.map((content) => asDelivered(content, definitions));
  const declared = operation.responses.filter(
    ({ status }) => !`${status}`.startsWith("1"),
  );
  const implied: ApiResponse[] = declared.some(({ status }) =>
    isSuccess(status),
  )
    ? []
    : [{ status: "2XX", contents: impliedContents(operation) }];
  const responses = [...implied, ...declared].map((response) => {
    const isEmpty =
      operation.method === "HEAD" || !allowsBody(Number(response.status));
    return {
      ...response,
      contents: isEmpty ? [] : delivered(response.contents),
    };
  });
  const successes = responses.filter(({ status }) => isSuccess(status));
  const failures = responses
    .filter(({ status }) => !isSuccess(status))
    .map((response) => ({
      ...response,
      contents: response.contents
        .filter(({ isAlternate }) => !isAlternate)
        .map(asWhole),
    }));
  const { body } = operation;
  return {
    ...operation,
    body: body && { ...body, contents: delivered(body.contents) },
    responses,
    successes,
    failures,
    streamFlag: streamFlagOf(operation, successes, definitions),
  };
}

/** The one of these responses that a status belongs to. */
export function responseFor(
  responses: readonly ApiResponse[],
  status: unknown,
): ApiResponse | undefined {
  const byStatus = responses.map((one) => [one.status, one]);
  return declaredFor<ApiResponse>(Object.fromEntries(byStatus), Number(status));
}

/** Whether a body's `contentType` has more than one value. */
export function hasChoiceOfType(contents: readonly Content[]): boolean {
  return contents.length > 1 || contents[0]!.mediaType.includes("*");
}

export function contentsOf(responses: readonly ApiResponse[]): Content[] {
  return responses.flatMap(({ contents }) => contents);
}

/** Whether a success may be bytes, which a caller can take as a stream. */
export function isDownload({ successes }: Outcomes): boolean {
  return contentsOf(successes).some(({ format }) => format === "bytes");
}

export function mediaTypesOf(contents: readonly Content[]): string[] {
  return [...new Set(contents.map(({ mediaType }) => mediaType))];
}

/** The media types that a call asks for unless its `accept` chooses. */
export function usualTypes(
  responses: readonly ApiResponse[],
  keep: (content: Content) => boolean = () => true,
): string[] {
  return mediaTypesOf(
    contentsOf(responses).filter(
      (content) => !content.isAlternate && keep(content),
    ),
  );
}

/** What a call that asks for these types may get. It must agree with the runtime's `byType`. */
export function contentsFor(
  responses: readonly ApiResponse[],
  asked: readonly string[],
): Content[] {
  return responses.flatMap(({ contents }) => {
    const chosen = contents.filter(({ mediaType }) =>
      asked.includes(mediaType),
    );
    return chosen.length > 0
      ? chosen
      : contents.filter(({ isAlternate }) => !isAlternate);
  });
}

function defaultOf(schema: Schema, definitions: Definitions): unknown {
  return schema.notes?.default ?? resolve(schema, definitions).notes?.default;
}

function streamFlagOf(
  operation: Operation,
  successes: readonly ApiResponse[],
  definitions: Definitions,
): StreamFlag | undefined {
  const contents = contentsOf(successes);
  if (!contents.some(isStream) || contents.every(isStream)) return undefined;
  const facts = factsOf(definitions);
  const name = contents.find(isStream)!.chosenBy ?? "stream";
  const inBody = operation.body?.contents.map(
    ({ schema }) => facts.properties(schema).get(name)?.schema,
  );
  const isInBody = inBody?.every((schema) => schema !== undefined) ?? false;
  const schema = isInBody
    ? inBody![0]
    : queryParameter(operation, name)?.schema;
  if (!schema || !facts.types(schema).includes("boolean")) return undefined;
  return {
    in: isInBody ? "body" : "query",
    name,
    byDefault: defaultOf(schema, definitions) === true,
  };
}

/** The media types that a call's `accept` can choose among; none where there is no choice. */
export function acceptChoices({
  successes,
}: Outcomes): Record<"usual" | "alternates", string[]> {
  const types = mediaTypesOf(contentsOf(successes));
  const usual = usualTypes(successes);
  const choices =
    types.length > 1 ? types.filter((type) => !type.includes("*")) : [];
  return {
    usual: choices.filter((type) => usual.includes(type)),
    alternates: choices.filter((type) => !usual.includes(type)),
  };
}
