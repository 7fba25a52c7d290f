import { dataKey } from "../../../kit/printers/data-printer.js";
import type { ApiResponse, Content } from "../../../model/api.js";
import { namesJson } from "../../../model/media-types.js";
import { needsReviving } from "../../../model/revival.js";
import { checkOf } from "../../../kit/printers/guards.js";
import type { Module } from "../../../kit/files/module.js";
import { braces, invoke } from "../../../kit/text/syntax.js";
import { quote } from "../../../kit/text/literals.js";
import {
  acceptChoices,
  contentsOf,
  isStream,
  mediaTypesOf,
  usualTypes,
  type Outcomes,
} from "../../../plan/outcomes.js";
import type { OperationPlan } from "../../../plan/plan.js";
import { bodyType } from "../../../kit/printers/operations.js";
import {
  asType,
  entryValue,
  runtimeType,
  runtimeValue,
  type ImportSymbol,
} from "../../../kit/files/symbols.js";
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
  const callError = module.use(asType(entryValue("client", "CallError")));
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
  const byStatus = module.use(runtimeType("client", "ByStatus"));
  return `${byStatus}<${braces(bodies, ";")}, ${statusKey(others)}>`;
}

/** The reader of JSON or of a stream. */
function parserOf(
  { format, mediaType, item = "event", hasTextEvents }: Content,
  revives: boolean,
): ImportSymbol {
  if (hasTextEvents) return runtimeValue("client", "mixedEvents");
  if (format === "events") return runtimeValue("client", EVENT_READERS[item]);
  if (format === "lines") return runtimeValue("client", "lines");
  if (!namesJson(mediaType)) return runtimeValue("client", "unlabelledJson");
  return revives
    ? runtimeValue("client", "jsonBy")
    : runtimeValue("client", "json");
}

function contentReader(
  content: Content,
  subject: string,
  module: Module,
): string {
  const { format, item = "event" } = content;
  if (format === "bytes") return module.use(runtimeValue("client", "bytes"));
  const schema = content.schema;
  const check = checkOf(schema, module, subject);
  if (format === "text")
    return invoke(module.use(runtimeValue("client", "text")), check);
  const revives =
    !(format === "events" && item === "event") &&
    needsReviving(schema, module.plan.api.definitions);
  return invoke(
    module.use(parserOf(content, revives)),
    check,
    revives && module.use(runtimeValue("checks", "parseRevived")),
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
  if (!first) return module.use(runtimeValue("client", "empty"));
  if (first.allowsAnyBody) return module.use(runtimeValue("client", "anyBody"));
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
    module.use(runtimeValue("client", "byType")),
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
    module.use(runtimeValue("client", "acceptWith")),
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
