// The steps by which a client writes a request.
import type { Content, Parameter } from "../../model/api.js";
import type { Schema } from "../../model/schema.js";
import { SAFE_METHODS } from "../../runtime/client/transport/retry.js";
import { followsUrls } from "../paging/paging.js";
import type { OperationPlan, Plan } from "../plan.js";
import { acceptStep, headerValueOf } from "./accept.js";
import { cookieStep, fieldStyles } from "./styles.js";
import {
  applied,
  list,
  literal,
  named,
  NO_MEMBERS,
  record,
  writtenCheck,
  type Term,
} from "./terms.js";

function writerOf(content: Content): Term {
  const mediaType = headerValueOf(content);
  const typeUnless = (usual: string): Term | false =>
    mediaType !== usual && literal(mediaType);
  const withFields = (
    name: "formBody" | "multipartBody",
    type: Term | false,
  ): Term => applied(name, fieldStyles(content) ?? (type && NO_MEMBERS), type);
  switch (content.format) {
    case "json":
      return applied("jsonBody", typeUnless("application/json"));
    case "form":
      return withFields(
        "formBody",
        typeUnless("application/x-www-form-urlencoded"),
      );
    case "multipart":
      return withFields("multipartBody", typeUnless("multipart/form-data"));
    case "lines":
      return applied("linesBody", literal(mediaType));
    case "text":
      return applied("textBody", literal(mediaType));
    default:
      return applied("bytesBody", literal(mediaType));
  }
}

function bodySteps({ body, names }: OperationPlan, validates: boolean): Term[] {
  if (!body) return [];
  const stepsOf = (content: Content): Term[] => {
    const { format, schema } = content;
    if (!validates || format === "bytes") return [writerOf(content)];
    const validation = applied(
      format === "lines" ? "validItems" : "validBody",
      writtenCheck(schema, `${names.call} body`),
    );
    return [validation, writerOf(content)];
  };
  const { contents, required } = body;
  const presence = required && validates ? [named("requireBody")] : [];
  if (contents.length === 1) return [...presence, ...stepsOf(contents[0]!)];
  const choices = record(
    contents.map((content) => [content.mediaType, list(stepsOf(content))]),
  );
  return [...presence, applied("bodyByType", choices)];
}

function groupSchema(parameters: readonly Parameter[]): Schema {
  return {
    kind: "object",
    properties: parameters.map(({ name, schema, required }) => ({
      name,
      schema,
      required,
    })),
    patterns: [],
  };
}

function parameterValidation({
  groups,
  names,
}: OperationPlan): Term | undefined {
  const checks = record(
    groups.map(({ name, parameters }) => [
      name,
      writtenCheck(groupSchema(parameters), `${names.call} ${name}`),
    ]),
  );
  return checks && applied("validParameters", checks);
}

/** A method needs no step where it changes nothing on the server, and no redirect changes it. */
function methodStep(method: string): Term | undefined {
  if (method === "GET" || method === "HEAD") return undefined;
  return named(SAFE_METHODS.includes(method) ? "mayBecomeGet" : "asWrite");
}

/** `undefined` where the operation needs none. */
export function requestSteps(
  operation: OperationPlan,
  { api, settings }: Plan,
): Term | undefined {
  const steps = [
    methodStep(operation.method),
    settings.validateRequests && parameterValidation(operation),
    cookieStep(operation.parameters, api.definitions),
    acceptStep(operation),
    ...bodySteps(operation, settings.validateRequests),
    followsUrls(operation.paging) && named("followLink"),
  ];
  return steps.some(Boolean) ? list(steps) : undefined;
}
