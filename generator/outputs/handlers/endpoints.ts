import { requestRulesOf } from "../../plan/wire/requests.js";
import { fieldStyles } from "../../plan/wire/styles.js";
import { source } from "../../kit/printers/data-printer.js";
import { printTerm } from "../../kit/printers/wire.js";
import type { ApiResponse, Content, Parameter } from "../../model/api.js";
import type { OperationPlan } from "../../plan/plan.js";
import type {
  DeclaredResponse,
  Endpoint,
  ResponseContent,
  ResponseHeader,
} from "../../runtime/server/endpoint.js";
import { streamRulesOf, writtenItemOf } from "../../plan/values/contents.js";
import type { Redaction } from "../../runtime/server/redaction.js";
import type { LiteralPrinter } from "./literals.js";
import { refusalBodyOf } from "./refusals.js";
import type { Shapes } from "./shapes.js";
import { isJsonType } from "../../runtime/wire/media-types.js";

/** The runtime writes no multipart body, so a handler gives one as bytes. */
export function responseFormatOf({
  format,
}: Content): ResponseContent["format"] {
  return format === "multipart" ? "bytes" : format;
}

/** These frame an event, whether or not its schema names them. */
const EVENT_FIELDS = { required: ["data", "event", "id", "retry"] };

function responseContentOf(
  content: Content,
  printer: LiteralPrinter,
  shapes: Shapes,
): ResponseContent {
  const { mediaType, schema } = content;
  const format = responseFormatOf(content);
  if (format === "bytes") return { mediaType, format };
  const item = writtenItemOf(content);
  const isWholeEvent = item === "event" || item === "jsonEvent";
  const redaction = shapes.redactionOf(schema, "response", printer);
  const styles = fieldStyles(content);
  return {
    mediaType,
    format,
    item,
    styles: styles && source(() => printTerm(styles, printer.module)),
    ...streamRulesOf(content),
    check: printer.codec(schema),
    redaction:
      isWholeEvent && redaction
        ? { all: [redaction, EVENT_FIELDS] }
        : redaction,
  };
}

function headerOf(
  { name, required, explode, mediaType, schema }: Parameter,
  printer: LiteralPrinter,
  shapes: Shapes,
): ResponseHeader {
  return {
    name,
    required: required || undefined,
    explode: explode || undefined,
    format: isJsonType(mediaType) ? "json" : undefined,
    check: printer.codec(schema),
    redaction: shapes.redactionOf(schema, "response", printer),
  };
}

function responseOf(
  response: ApiResponse,
  printer: LiteralPrinter,
  shapes: Shapes,
): DeclaredResponse {
  const { contents, headers = [] } = response;
  return {
    contents:
      contents.length > 0
        ? contents.map((content) => responseContentOf(content, printer, shapes))
        : undefined,
    headers:
      headers.length > 0
        ? headers.map((header) => headerOf(header, printer, shapes))
        : undefined,
    refusal: refusalBodyOf(response, printer),
  };
}

function requestRedactionOf(
  { format, schema }: Content,
  printer: LiteralPrinter,
  shapes: Shapes,
): Redaction | undefined {
  if (format === "bytes" || format === "events") return undefined;
  const redaction = shapes.redactionOf(schema, "request", printer);
  return redaction && format === "lines" ? { items: redaction } : redaction;
}

/** What a request must hold, and what of it a handler is given. */
function inputRulesOf(
  operation: OperationPlan,
  printer: LiteralPrinter,
  shapes: Shapes,
): Pick<Endpoint, "parameters" | "body" | "groups"> {
  const { parameters, body } = requestRulesOf(operation, printer.outlines);
  const groups = operation.groups
    .map((group) => [
      group.name,
      shapes.redactionOfGroup(group.parameters, printer),
    ])
    .filter(([, redaction]) => redaction);
  return {
    parameters,
    groups: groups.length > 0 ? Object.fromEntries(groups) : undefined,
    body: body && {
      ...body,
      default: shapes.defaultOfBody(operation.body!, printer),
      contents: body.contents.map((content, index) => ({
        ...content,
        redaction: requestRedactionOf(
          operation.body!.contents[index]!,
          printer,
          shapes,
        ),
      })),
    },
  };
}

export function endpointOf(
  operation: OperationPlan,
  printer: LiteralPrinter,
  shapes: Shapes,
): Endpoint {
  const { names, route, scopes, responses } = operation;
  // A handler is told its base by `basePath`, so it takes no `bases`.
  const { method, path, multiSegment, allowsEmpty } = route;
  return {
    name: names.call,
    method,
    path,
    multiSegment,
    allowsEmpty,
    security: scopes.some(({ size }) => size > 0)
      ? scopes.map((one) => Object.fromEntries(one))
      : undefined,
    ...inputRulesOf(operation, printer, shapes),
    responses: Object.fromEntries(
      responses.map((response) => [
        response.status,
        responseOf(response, printer, shapes),
      ]),
    ),
  };
}
