import type {
  Api,
  ApiResponse,
  Content,
  Operation,
  Parameter,
} from "../model/api.js";
import { factsOf } from "../model/facts.js";
import type { Schema } from "../model/schema.js";
import { resolve } from "../model/walk.js";

/** An operation's responses, as its client reads them. */
export interface Outcomes {
  /** Never empty. */
  readonly successes: readonly ApiResponse[];
  readonly failures: readonly ApiResponse[];
}

/** The boolean `stream` that chooses between a whole answer and a stream. */
export interface StreamFlag {
  readonly in: "body" | "query";
  readonly byDefault: boolean;
}

const NO_BODY = new Set<unknown>([204, 205, 304]);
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

export function outcomesOf(operation: Operation): Outcomes {
  const isSuccess = ({ status }: ApiResponse): boolean =>
    /^2/.test(`${status}`);
  const declared = operation.responses.filter(
    ({ status }) => !/^1/.test(`${status}`),
  );
  const implied: ApiResponse[] = declared.some(isSuccess)
    ? []
    : [{ status: "2XX", contents: impliedContents(operation) }];
  const responses = [...implied, ...declared].map((response) =>
    operation.method === "HEAD" || NO_BODY.has(response.status)
      ? { ...response, contents: [] }
      : response,
  );
  return {
    successes: responses.filter(isSuccess),
    failures: responses
      .filter((response) => !isSuccess(response))
      .map((response) => ({
        ...response,
        contents: response.contents
          .filter(({ isAlternate }) => !isAlternate)
          .map(asWhole),
      })),
  };
}

export function contentsOf(responses: readonly ApiResponse[]): Content[] {
  return responses.flatMap(({ contents }) => contents);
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

function defaultOf(schema: Schema, api: Api): unknown {
  return (
    schema.notes?.default ?? resolve(schema, api.definitions).notes?.default
  );
}

export function queryParameter(
  operation: Operation,
  name: string,
): Parameter | undefined {
  return operation.parameters.find(
    (one) => one.in === "query" && one.name === name,
  );
}

/** Present where the operation answers either whole or as a stream, and a request can say which. */
export function streamFlagOf(
  operation: Operation,
  api: Api,
): StreamFlag | undefined {
  const contents = contentsOf(outcomesOf(operation).successes);
  if (!contents.some(isStream) || contents.every(isStream)) return undefined;
  const facts = factsOf(api.definitions);
  const inBody = operation.body?.contents.map(
    ({ schema }) => facts.properties(schema).get("stream")?.schema,
  );
  const isInBody = inBody?.every((schema) => schema !== undefined) ?? false;
  const schema = isInBody
    ? inBody![0]
    : queryParameter(operation, "stream")?.schema;
  if (!schema || !facts.types(schema).includes("boolean")) return undefined;
  return {
    in: isInBody ? "body" : "query",
    byDefault: defaultOf(schema, api) === true,
  };
}
