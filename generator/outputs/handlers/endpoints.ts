import { requestContentOf, requestRulesOf } from "../../decoding/requests.js";
import { specialVariables } from "../../decoding/routing.js";
import type { ApiResponse, Content, Payload } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import type { OperationPlan } from "../../plan/plan.js";
import type {
  DeclaredResponse,
  Endpoint,
  ResponseContent,
  DeclaredWebhook,
} from "../../runtime/server/endpoint.js";
import { writtenItemOf } from "../../values/contents.js";
import type { LiteralPrinter } from "./literals.js";

/** A client cannot read these formats in a response, so a server is given them as bytes. */
export function isSentAsBytes({ format }: Content): boolean {
  return format === "bytes" || format === "form" || format === "multipart";
}

function responseContentOf(
  content: Content,
  printer: LiteralPrinter,
): ResponseContent {
  const { mediaType, format, schema } = content;
  if (format === "bytes" || format === "form" || format === "multipart")
    return { mediaType, format: "bytes" };
  return {
    mediaType,
    format,
    item: writtenItemOf(content),
    check: printer.check(schema),
    redaction: printer.redactions.of(schema),
  };
}

function responseOf(
  { contents }: ApiResponse,
  printer: LiteralPrinter,
): DeclaredResponse {
  return {
    contents:
      contents.length > 0
        ? contents.map((content) => responseContentOf(content, printer))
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

export function webhookOf(
  payload: Payload,
  printer: LiteralPrinter,
): DeclaredWebhook {
  const facts = factsOf(printer.module.plan.api.definitions);
  return {
    name: payload.webhook,
    content: requestContentOf(payload, printer.outlines),
    properties: [...facts.properties(payload.schema).keys()],
  };
}
