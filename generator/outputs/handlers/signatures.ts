// The type of each operation's handler.
import type { Module } from "../../kit/files/module.js";
import { docOf, parameterNotes } from "../../kit/text/notes.js";
import {
  braces,
  either,
  mediaTypeType,
  optionalMember,
} from "../../kit/text/syntax.js";
import { indented, quote, typeKey } from "../../kit/text/literals.js";
import { typeOf } from "../../kit/printers/types.js";
import { runtimeType } from "../../kit/files/symbols.js";
import type { ApiResponse, Content, Parameter } from "../../model/api.js";
import { hasChoiceOfType, isStream } from "../../plan/outcomes.js";
import type { OperationPlan } from "../../plan/plan.js";
import { canBeStreamed } from "../../runtime/server/uploads/upload.js";
import { responseFormatOf } from "./endpoints.js";

function parameterMember(parameter: Parameter, module: Module): string {
  const { name, schema, required } = parameter;
  const notes = parameterNotes(parameter);
  return `${docOf(notes, schema)}${typeKey(name)}${required ? "" : "?"}: ${typeOf(schema, module)}`;
}

export function requestBodyType(
  { format, schema }: Pick<Content, "format" | "schema">,
  module: Module,
): string {
  if (format === "bytes" || format === "events") return module.global("Blob");
  const type = typeOf(schema, module);
  return format === "lines" ? `${module.global("Array")}<${type}>` : type;
}

/** The names of the type parameters of a tag's handlers. */
export interface TypeParameters {
  /** Who each scheme finds to be calling. */
  readonly callers: string;
  readonly context: string;
  /** The names of the operations that take their body as a stream. */
  readonly streamed: string;
}

export function canStream({ body }: OperationPlan): boolean {
  return (
    body?.contents.some(
      ({ format }) => format === "events" || canBeStreamed({ format }),
    ) ?? false
  );
}

/** `undefined` where the content is always read whole. */
function streamType(
  { format, schema }: Content,
  module: Module,
): string | undefined {
  if (format === "lines")
    return `${module.global("AsyncIterable")}<${typeOf(schema, module)}>`;
  if (format === "multipart")
    return `${module.use(runtimeType("server", "StreamedForm"))}<${typeOf(schema, module)}>`;
  return format === "bytes" || format === "events"
    ? module.use(runtimeType("server", "ByteStream"))
    : undefined;
}

/** The members for the body, once for each type that it may have. */
function bodyChoices(
  { body, names }: OperationPlan,
  streamed: string,
  module: Module,
): string[][] {
  if (!body) return [];
  const { contents, required } = body;
  const bodyType = (content: Content): string => {
    const whole = requestBodyType(content, module);
    const stream = streamType(content, module);
    if (!stream) return whole;
    const choice = module.use(runtimeType("server", "StreamedOr"));
    return `${choice}<${quote(names.call)}, ${streamed}, ${stream}, ${whole}>`;
  };
  const orAbsent = (type: string): string =>
    required ? type : either([type, "undefined"]);
  return contents.map((content) => [
    `body: ${orAbsent(bodyType(content))}`,
    `contentType: ${orAbsent(mediaTypeType(content.mediaType))}`,
  ]);
}

/** Who is calling. A scheme is certain where every requirement names it. */
function authType(
  { scopes }: OperationPlan,
  callers: string,
  module: Module,
): string | undefined {
  const names = [
    ...new Set(scopes.flatMap((requirement) => [...requirement.keys()])),
  ];
  if (names.length === 0) return undefined;
  const callerOf = module.use(runtimeType("server", "CallerOf"));
  const members = names.map((name) => {
    const isCertain = scopes.every((requirement) => requirement.has(name));
    return `${typeKey(name)}${isCertain ? "" : "?"}: ${callerOf}<${callers}, ${quote(name)}>`;
  });
  return braces(members, ";");
}

function inputType(
  operation: OperationPlan,
  { callers, streamed }: TypeParameters,
  module: Module,
): string {
  const auth = authType(operation, callers, module);
  const members = [
    ...operation.groups.map(
      ({ name, parameters }) =>
        `${name}: ${braces(
          parameters.map((one) => parameterMember(one, module)),
          ";",
        )}`,
    ),
    auth && `auth: ${auth}`,
  ];
  const [first = [], ...others] = bodyChoices(operation, streamed, module);
  const own = braces([...members, ...(others.length === 0 ? first : [])], ";");
  if (others.length === 0) return own === "{}" ? "object" : own;
  const choices = [first, ...others]
    .map((choice) => braces(choice, ";"))
    .join(" | ");
  return own === "{}" ? choices : `${own} & (${choices})`;
}

/** The statuses of a response, less those that a narrower one takes. */
function statusType(
  { status }: ApiResponse,
  all: readonly ApiResponse[],
  module: Module,
): string {
  if (typeof status === "number") return String(status);
  const statuses = all.map((response) => String(response.status));
  const digits =
    status === "default"
      ? ["3", "4", "5"].filter((digit) => !statuses.includes(`${digit}XX`))
      : [status[0]!];
  const range = `${module.use(runtimeType("client", "StatusRange"))}<${either(digits)}>`;
  const taken = statuses.filter(
    (other) => /^\d+$/.test(other) && digits.includes(other[0]!),
  );
  return taken.length > 0
    ? `${module.global("Exclude")}<${range}, ${either(taken)}>`
    : range;
}

function responseBodyType(content: Content, module: Module): string {
  if (responseFormatOf(content) === "bytes")
    return module.use(runtimeType("client", "Bytes"));
  const type = typeOf(content.schema, module);
  return isStream(content)
    ? `${module.use(runtimeType("server", "Items"))}<${type}>`
    : type;
}

function headersMember(
  { headers = [] }: ApiResponse,
  module: Module,
): string | undefined {
  if (headers.length === 0) return undefined;
  const members = headers.map(({ writtenName, required, schema }) => {
    const type = typeOf(schema, module);
    return required
      ? `${typeKey(writtenName)}: ${type}`
      : optionalMember(typeKey(writtenName), type);
  });
  const type = `${module.use(runtimeType("server", "ResponseHeaders"))}<${braces(members, ";")}>`;
  return headers.some(({ required }) => required)
    ? `headers: ${type}`
    : optionalMember("headers", type);
}

function replyTypes(
  response: ApiResponse,
  all: readonly ApiResponse[],
  module: Module,
): string[] {
  const { contents } = response;
  const status = `status: ${statusType(response, all, module)}`;
  const headers = headersMember(response, module);
  if (contents.length === 0)
    return [braces([status, headers, "body?: undefined"], ";")];
  const hasChoice = hasChoiceOfType(contents);
  return contents.map((content) =>
    braces(
      [
        status,
        headers,
        `body: ${responseBodyType(content, module)}`,
        hasChoice &&
          optionalMember("contentType", mediaTypeType(content.mediaType)),
      ],
      ";",
    ),
  );
}

export function handlerType(
  operation: OperationPlan,
  parameters: TypeParameters,
  module: Module,
): string {
  const { responses } = operation;
  const replies = responses.flatMap((response) =>
    replyTypes(response, responses, module),
  );
  const reply =
    replies.length === 1
      ? replies[0]
      : replies.map((one) => `| ${one}`).join("\n");
  const typeArguments = indented(
    `\n${inputType(operation, parameters, module)},\n${reply},\n${parameters.context}`,
  );
  return `${module.use(runtimeType("server", "Handler"))}<${typeArguments}\n>`;
}
