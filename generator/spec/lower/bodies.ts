import { quoted } from "../../support/diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { ApiResponse, RequestBody, Status } from "../../model/api.js";
import { byText } from "../../support/words.js";
import { lowerContents, declaredContentsOf } from "./contents.js";
import type { Context } from "./context.js";
import type { DeclaredParameter } from "./parameters.js";
import {
  flagOf,
  lowerOnce,
  membersOf,
  readObject,
  type OpenApiObject,
} from "./objects.js";
import { lowerResponseHeaders } from "./response-headers.js";
import { lowerSwaggerBody, swaggerContentsOf } from "./swagger-bodies.js";
import { isSuccess } from "../../model/status.js";
import {
  fernOnlyContents,
  withImpliedStreams,
} from "../idioms/implied-streams.js";

/** Body parameters survive in many specs that were moved to OpenAPI 3 by hand. */
function checkLeftovers(
  declared: readonly DeclaredParameter[],
  isReplaced: boolean,
  { report }: Context,
): void {
  for (const { location, object } of declared) {
    if (location !== "body" && location !== "formData") continue;
    report({
      code: "invalid-field",
      at: object.get("in"),
      message: `\`in: ${location}\` belongs to Swagger 2.0. It is ${isReplaced ? "ignored, as there is a requestBody" : "read as the request body"}.`,
      mend: "Describe the body in requestBody.",
    });
  }
}

export function lowerRequestBody(
  operation: OpenApiObject,
  declared: readonly DeclaredParameter[],
  context: Context,
): RequestBody | undefined {
  if (context.spec.version === "2.0") {
    return lowerSwaggerBody(operation, declared, context);
  }
  const node = operation.get("requestBody");
  checkLeftovers(declared, node.exists, context);
  if (!node.exists) return lowerSwaggerBody(operation, declared, context);
  const body = readObject(node, "request body", context);
  if (!body) return undefined;
  const contents = lowerContents(
    declaredContentsOf(body.get("content"), context),
    "request",
    context,
  );
  if (contents.length === 0) {
    context.report({
      code: "invalid-field",
      at: body.node,
      message: "The request body names no media type, so no body can be sent.",
      mend: "Give it `content` with a media type, or remove it.",
    });
    return undefined;
  }
  return {
    required: flagOf(body.get("required"), context) ?? false,
    description: body.get("description").text,
    contents,
  };
}

function statusOf(node: SpecNode, { report }: Context): Status | undefined {
  const key = node.key.trim().toUpperCase();
  if (key === "DEFAULT") return "default";
  if (/^[1-5]XX$/.test(key)) return key as Status;
  if (/^[1-9]\d\d$/.test(key)) return Number(key);
  if (key.startsWith("X-")) return undefined;
  report({
    code: "invalid-field",
    at: node,
    message: `${quoted(node.key)} is not a status, so this response is ignored.`,
    mend: "Use a code such as 404, a range such as 4XX, or default.",
  });
  return undefined;
}

function byStatus(a: ApiResponse, b: ApiResponse): number {
  const isExact = ({ status }: ApiResponse): number =>
    +(typeof status === "number");
  return isExact(b) - isExact(a) || byText(`${a.status}`, `${b.status}`);
}

function lowerResponse(
  response: OpenApiObject,
  status: Status,
  operation: OpenApiObject,
  context: Context,
): Omit<ApiResponse, "status"> {
  const description =
    response.get("description").text ?? response.get("summary").text;
  const declarations =
    context.spec.version === "2.0"
      ? swaggerContentsOf(operation, response, status, context)
      : declaredContentsOf(response.get("content"), context);
  const fern = operation.node.get("x-fern-streaming");
  const isBare = status === 200 && declarations.length === 0;
  const implied = isSuccess(status)
    ? withImpliedStreams(isBare ? fernOnlyContents(fern) : declarations, fern)
    : declarations;
  return {
    description,
    contents: lowerContents(
      implied.map((declared) => ({ ...declared, description })),
      "response",
      context,
    ),
    headers: lowerResponseHeaders(response.get("headers"), context),
    at: response.node,
  };
}

export function lowerResponses(
  operation: OpenApiObject,
  context: Context,
): ApiResponse[] {
  const responses = new Map<Status, ApiResponse>();
  for (const node of membersOf(operation.get("responses"), context)) {
    const status = statusOf(node, context);
    const response = status && readObject(node, "response", context);
    if (!response) continue;
    const lower = (): Omit<ApiResponse, "status"> =>
      lowerResponse(response, status, operation, context);
    const dependsOnOperation =
      isSuccess(status) || context.spec.version === "2.0";
    responses.set(status, {
      status,
      ...(dependsOnOperation
        ? lower()
        : lowerOnce(context.failures, response, lower)),
    });
  }
  return [...responses.values()].sort(byStatus);
}
