import { dataKey } from "../../../kit/data-printer.js";
import type { ApiResponse, Content } from "../../../model/api.js";
import { namesJson } from "../../../model/media-types.js";
import { needsReviving } from "../../../model/revival.js";
import { checkOf } from "../../../kit/guards.js";
import type { Module } from "../../../kit/module.js";
import type { RuntimeValue } from "../../../kit/runtime/index.js";
import { braces, invoke } from "../../../kit/syntax.js";
import { quote } from "../../../kit/text.js";
import {
  acceptChoices,
  contentsOf,
  isStream,
  mediaTypesOf,
  usualTypes,
  type Outcomes,
} from "../../../plan/outcomes.js";
import type { OperationPlan } from "../../../plan/plan.js";
import { bodyType } from "../../../kit/operations.js";
import { withHeaders } from "./headers.js";

const JSON_TYPE = "application/json";

const EVENT_READERS = {
  event: "events",
  jsonEvent: "jsonEvents",
  json: "eventData",
  text: "eventTexts",
} as const;

function statusKey({ status }: ApiResponse): string {
  return dataKey(status);
}

/** `headers` is the type of the headers that the failures declare, if they declare any. */
export function errorType(
  { failures }: Outcomes,
  headers: string | undefined,
  module: Module,
): string {
  const bodies = failures.map(
    (response) => `${statusKey(response)}: ${bodyType([response], module)}`,
  );
  const callError = module.reservedType(
    "runtime/client/call-error",
    "CallError",
  );
  const byStatus = bodies.length > 0 ? braces(bodies, ";") : "object";
  return `${callError}<${byStatus}${headers ? `, ${headers}` : ""}>`;
}

/** The successes as a union that `status` narrows; `undefined` where all have one type of body. */
export function successType(
  { successes }: Outcomes,
  module: Module,
  asked: readonly string[] = usualTypes(successes),
): string | undefined {
  const types = successes.map((one) => bodyType([one], module, asked));
  if (new Set(types).size < 2) return undefined;
  const bodies = successes.map(
    (response, index) => `${statusKey(response)}: ${types[index]}`,
  );
  const others =
    successes.find(({ status }) => status === "2XX") ?? successes[0]!;
  const byStatus = module.type("runtime/client/by-status", "ByStatus");
  return `${byStatus}<${braces(bodies, ";")}, ${statusKey(others)}>`;
}

/** The module and the name of the reader of JSON or of a stream. */
function parserOf(
  { format, mediaType, item = "event", hasTextEvents }: Content,
  revives: boolean,
): RuntimeValue {
  if (hasTextEvents) return ["runtime/client/response/events", "mixedEvents"];
  if (format === "events")
    return ["runtime/client/response/events", EVENT_READERS[item]];
  if (format === "lines") return ["runtime/client/response/streams", "lines"];
  if (!namesJson(mediaType))
    return ["runtime/client/response/parsers", "unlabelledJson"];
  return revives
    ? ["runtime/client/response/parsers", "jsonBy"]
    : ["runtime/client/response/response", "json"];
}

function contentReader(
  content: Content,
  subject: string,
  module: Module,
): string {
  const { format, item = "event" } = content;
  if (format === "bytes")
    return module.value("runtime/client/response/download", "bytes");
  const schema = content.schema;
  const check = checkOf(schema, module, subject);
  if (format === "text")
    return invoke(
      module.value("runtime/client/response/media-types", "text"),
      check,
    );
  const revives =
    !(format === "events" && item === "event") &&
    needsReviving(schema, module.plan.api.definitions);
  return invoke(
    module.value(...parserOf(content, revives)),
    check,
    revives && module.value("runtime/checks/revive", "parseRevived"),
  );
}

/** A lone JSON reader checks the type itself, which spares most clients the matching of types. */
function readerOf(
  { status, contents }: ApiResponse,
  name: string,
  module: Module,
): string {
  const [first, ...others] = contents;
  const subject = `${name} ${status}`;
  if (!first) return module.value("runtime/client/response/response", "empty");
  if (first.allowsAnyBody)
    return module.value("runtime/client/response/any-body", "anyBody");
  if (
    first.format === "json" &&
    namesJson(first.mediaType) &&
    others.length === 0
  ) {
    return contentReader(first, subject, module);
  }
  const readers = (some: readonly Content[]): string | false =>
    some.length > 0 &&
    braces(
      some.map(
        (content) =>
          `${quote(content.mediaType)}: ${contentReader(content, subject, module)}`,
      ),
    );
  return invoke(
    module.value("runtime/client/response/media-types", "byType"),
    readers(contents.filter(({ isAlternate }) => !isAlternate)),
    readers(contents.filter(({ isAlternate }) => isAlternate)),
  );
}

export function responsesOf(
  { successes, failures }: Outcomes,
  name: string,
  module: Module,
): string {
  return braces(
    [...successes, ...failures].map((response) => {
      const reader = readerOf(response, name, module);
      return `${statusKey(response)}: ${withHeaders(reader, response, name, module)}`;
    }),
  );
}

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
export function acceptStep(
  operation: OperationPlan,
  module: Module,
): string | undefined {
  const choices = Object.values(acceptChoices(operation)).flat();
  const entries = contentsOf(operation.successes).flatMap(
    ({ mediaType, mediaTypeParameters }) =>
      mediaTypeParameters && choices.includes(mediaType)
        ? [[mediaType, mediaTypeParameters] as const]
        : [],
  );
  if (entries.length === 0) return undefined;
  const members = [...new Map(entries)].map(
    ([type, parameters]) => `${quote(type)}: ${quote(parameters)}`,
  );
  return invoke(
    module.value("runtime/client/response/media-types", "acceptWith"),
    braces(members),
  );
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
  return quote([...new Set(types)].join(", ") || "*/*");
}

/** An expression for the `Accept` header; `undefined` where the runtime's default fits. */
export function acceptOf(
  operation: OperationPlan,
  options: string,
): string | undefined {
  const contents = contentsOf(operation.successes).filter(
    ({ isAlternate }) => !isAlternate,
  );
  const flag = operation.streamFlag;
  const header = flag
    ? `${options}?.${flag.in}?.stream${flag.byDefault ? " !== false" : ""} ? ${acceptHeader(contents.filter(isStream))} : ${acceptHeader(contents.filter((content) => !isStream(content)))}`
    : acceptHeader(contents);
  return header === quote(JSON_TYPE) ? undefined : header;
}
