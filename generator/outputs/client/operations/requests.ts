import type { Content, Parameter } from "../../../model/api.js";
import { type Schema } from "../../../model/schema.js";
import { writtenCheckOf } from "../../../kit/printers/guards.js";
import type { Module } from "../../../kit/files/module.js";
import { braces, invoke } from "../../../kit/text/syntax.js";
import { quote } from "../../../kit/text/literals.js";
import { runtimeValue } from "../../../kit/files/symbols.js";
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
        module.use(runtimeValue("client", "jsonBody")),
        typeUnless("application/json"),
      );
    case "form": {
      const type = typeUnless("application/x-www-form-urlencoded");
      return invoke(
        module.use(runtimeValue("client", "formBody")),
        encodingsOf(content, module) ?? (type && "{}"),
        type,
      );
    }
    case "multipart": {
      const type = typeUnless("multipart/form-data");
      return invoke(
        module.use(runtimeValue("client", "multipartBody")),
        encodingsOf(content, module) ?? (type && "{}"),
        type,
      );
    }
    case "lines":
      return invoke(
        module.use(runtimeValue("client", "linesBody")),
        quote(mediaType),
      );
    case "text":
      return invoke(
        module.use(runtimeValue("client", "textBody")),
        quote(mediaType),
      );
    default:
      return invoke(
        module.use(runtimeValue("client", "bytesBody")),
        quote(mediaType),
      );
  }
}

function validation(
  name: string,
  module: Module,
  ...args: (string | false)[]
): string {
  return invoke(module.use(runtimeValue("client", name)), ...args);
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
      ? [module.use(runtimeValue("client", "requireBody"))]
      : [];
  if (contents.length === 1)
    return [...presence, ...contentSteps(contents[0]!, name, module)];
  const choices = contents.map(
    (content) =>
      `${quote(content.mediaType)}: [${contentSteps(content, name, module).join(", ")}]`,
  );
  return [
    ...presence,
    invoke(module.use(runtimeValue("client", "bodyByType")), braces(choices)),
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
    ? module.use(runtimeValue("client", "mayBecomeGet"))
    : module.use(runtimeValue("client", "asWrite"));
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
      module.use(runtimeValue("client", "followLink")),
  ].filter(Boolean);
  return steps.length > 0 ? `[${steps.join(", ")}]` : undefined;
}
