import type { Content, Parameter } from "../../../model/api.js";
import { type Schema } from "../../../model/schema.js";
import { writtenCheckOf } from "../../../kit/guards.js";
import type { Module } from "../../../kit/module.js";
import type { ValueName } from "../../../kit/runtime/index.js";
import { braces, invoke } from "../../../kit/syntax.js";
import { quote } from "../../../kit/text.js";
import { cookieStep, encodingsOf } from "./parameters.js";
import { acceptStep, headerValueOf } from "./responses.js";
import type { OperationPlan } from "../../../plan/plan.js";
import { followsUrls } from "../../../plan/paging/paging.js";
import { SAFE_METHODS } from "../../../runtime/client/transport/retry.js";

function writerOf(content: Content, module: Module): string {
  const { format } = content;
  const mediaType = headerValueOf(content);
  const typeUnless = (usual: string): string | false =>
    mediaType !== usual && quote(mediaType);
  switch (format) {
    case "json":
      return invoke(
        module.value("runtime/client/request/bodies", "jsonBody"),
        typeUnless("application/json"),
      );
    case "form": {
      const type = typeUnless("application/x-www-form-urlencoded");
      return invoke(
        module.value("runtime/client/request/forms", "formBody"),
        encodingsOf(content, module) ?? (type && "{}"),
        type,
      );
    }
    case "multipart": {
      const type = typeUnless("multipart/form-data");
      return invoke(
        module.value("runtime/client/request/multipart", "multipartBody"),
        encodingsOf(content, module) ?? (type && "{}"),
        type,
      );
    }
    case "lines":
      return invoke(
        module.value("runtime/client/request/lines-body", "linesBody"),
        quote(mediaType),
      );
    case "text":
      return invoke(
        module.value("runtime/client/request/bodies", "textBody"),
        quote(mediaType),
      );
    default:
      return invoke(
        module.value("runtime/client/request/bytes-body", "bytesBody"),
        quote(mediaType),
      );
  }
}

function validation(
  name: ValueName<"runtime/client/request/validate-request">,
  module: Module,
  ...args: (string | false)[]
): string {
  return invoke(
    module.value("runtime/client/request/validate-request", name),
    ...args,
  );
}

function contentSteps(
  content: Content,
  name: string,
  module: Module,
): string[] {
  const { format } = content;
  const writer = writerOf(content, module);
  if (!module.plan.settings.validateRequests || format === "bytes")
    return [writer];
  const check = writtenCheckOf(content.schema, module, `${name} body`);
  return [
    validation(format === "lines" ? "validItems" : "validBody", module, check),
    writer,
  ];
}

function bodySteps(
  { body }: OperationPlan,
  name: string,
  module: Module,
): string[] {
  if (!body) return [];
  const { contents, required } = body;
  const presence =
    required && module.plan.settings.validateRequests
      ? [module.value("runtime/client/request/validate-request", "requireBody")]
      : [];
  if (contents.length === 1)
    return [...presence, ...contentSteps(contents[0]!, name, module)];
  const choices = contents.map(
    (content) =>
      `${quote(content.mediaType)}: [${contentSteps(content, name, module).join(", ")}]`,
  );
  return [
    ...presence,
    invoke(
      module.value("runtime/client/request/bodies", "bodyByType"),
      braces(choices),
    ),
  ];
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

function parameterValidation(
  operation: OperationPlan,
  name: string,
  module: Module,
): string | undefined {
  if (!module.plan.settings.validateRequests) return undefined;
  const checks = operation.groups.map(
    (group) =>
      `${group.name}: ${writtenCheckOf(groupSchema(group.parameters), module, `${name} ${group.name}`)}`,
  );
  return checks.length > 0
    ? validation("validParameters", module, braces(checks))
    : undefined;
}

/** A method needs no step where it changes nothing on the server, and no redirect changes it. */
function methodStep(
  { method }: OperationPlan,
  module: Module,
): string | undefined {
  if (["GET", "HEAD"].includes(method)) return undefined;
  return SAFE_METHODS.includes(method)
    ? module.value("runtime/client/transport/redirected-method", "mayBecomeGet")
    : module.value("runtime/client/transport/writes", "asWrite");
}

/** The steps that an operation adds to its request; `undefined` where it needs none. */
export function stepsOf(
  operation: OperationPlan,
  name: string,
  module: Module,
): string | undefined {
  const steps = [
    methodStep(operation, module),
    parameterValidation(operation, name, module),
    cookieStep(operation, module),
    acceptStep(operation, module),
    ...bodySteps(operation, name, module),
    followsUrls(operation.paging) &&
      module.value("runtime/client/paging/page-links", "followLink"),
  ].filter(Boolean);
  return steps.length > 0 ? `[${steps.join(", ")}]` : undefined;
}
