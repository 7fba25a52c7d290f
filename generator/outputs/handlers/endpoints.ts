import { requestRulesOf } from "../../plan/wire/requests.js";
import { specialVariables } from "../../plan/wire/routing.js";
import type { ApiResponse, Content, Parameter } from "../../model/api.js";
import { namesJson } from "../../model/media-types.js";
import type { OperationPlan } from "../../plan/plan.js";
import type {
  DeclaredResponse,
  Endpoint,
  ResponseContent,
  ResponseHeader,
} from "../../runtime/server/endpoint.js";
import { writtenItemOf } from "../../plan/values/contents.js";
import type { LiteralPrinter } from "./literals.js";

/** The runtime writes no form, so a handler gives one as bytes. */
export function responseFormatOf({
  format,
}: Content): ResponseContent["format"] {
  return format === "form" || format === "multipart" ? "bytes" : format;
}

function responseContentOf(
  content: Content,
  printer: LiteralPrinter,
): ResponseContent {
  const { mediaType, schema } = content;
  const format = responseFormatOf(content);
  if (format === "bytes") return { mediaType, format };
  return {
    mediaType,
    format,
    item: writtenItemOf(content),
    check: printer.check(schema),
    redaction: printer.redactions.of(schema),
  };
}

function headerOf(
  { name, required, explode, mediaType, schema }: Parameter,
  printer: LiteralPrinter,
): ResponseHeader {
  return {
    name,
    required: required || undefined,
    explode: explode || undefined,
    format: namesJson(mediaType) ? "json" : undefined,
    check: printer.check(schema),
    redaction: printer.redactions.of(schema),
  };
}

function responseOf(
  { contents, headers = [] }: ApiResponse,
  printer: LiteralPrinter,
): DeclaredResponse {
  return {
    contents:
      contents.length > 0
        ? contents.map((content) => responseContentOf(content, printer))
        : undefined,
    headers:
      headers.length > 0
        ? headers.map((header) => headerOf(header, printer))
        : undefined,
  };
}

export function endpointOf(
  operation: OperationPlan,
  printer: LiteralPrinter,
): Endpoint {
  const { names, method, path, scopes, responses } = operation;
  return {
    name: names.call,
    method,
    path,
    ...specialVariables(operation),
    security: scopes.some(({ size }) => size > 0)
      ? scopes.map((one) => Object.fromEntries(one))
      : undefined,
    ...requestRulesOf(operation, printer.outlines),
    responses: Object.fromEntries(
      responses.map((response) => [
        response.status,
        responseOf(response, printer),
      ]),
    ),
  };
}
