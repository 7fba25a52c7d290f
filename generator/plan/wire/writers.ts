// The steps by which a client writes a request.
import type { Content } from "../../model/api.js";
import { needsEncoding } from "../../model/revival.js";
import { intersectionOf, type Schema } from "../../model/schema.js";
import { mapSchema } from "../../model/walk.js";
import { SAFE_METHODS } from "../../runtime/client/transport/retry.js";
import type { ParameterGroup } from "../groups.js";
import { followsUrls } from "../paging/paging.js";
import type { OperationPlan, Plan } from "../plan.js";
import { acceptStep, headerValueOf } from "./accept.js";
import { cookieStep, fieldStyles } from "./styles.js";
import {
  applied,
  encoder,
  list,
  literal,
  named,
  NO_MEMBERS,
  record,
  writtenCheck,
  type Term,
} from "./terms.js";
import { factsOf } from "../../model/facts.js";

/** `encoding` is the codec of a value that cannot be written as it is. */
function writerOf(
  content: Content,
  encoding: Term | false,
  { api }: Plan,
): Term {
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
      return applied("linesBody", literal(mediaType), encoding);
    case "text": {
      // A number, a boolean and `null` are written as in JSON.
      const isText = factsOf(api.definitions)
        .types(content.schema)
        .includes("string");
      return applied(isText ? "textBody" : "jsonBody", literal(mediaType));
    }
    default:
      return applied("bytesBody", literal(mediaType));
  }
}

function encodingOf(
  schema: Schema,
  subject: string,
  { api }: Plan,
): Term | false {
  const { definitions } = api;
  // A value that was read still has its read-only properties when it is sent back.
  const read = mapSchema(schema, (part) => {
    const id = part.kind === "ref" && definitions.get(part.id)!.inputOf;
    return id && definitions.has(id) ? { kind: "ref", id } : part;
  });
  const isWider = read !== schema && needsEncoding(read, definitions);
  const sent = isWider ? intersectionOf([schema, read]) : schema;
  return needsEncoding(sent, definitions) && encoder(sent, subject);
}

function bodySteps({ body, names }: OperationPlan, plan: Plan): Term[] {
  if (!body) return [];
  const validates = plan.settings.validateRequests;
  const subject = `${names.call} body`;
  const stepsOf = (content: Content): Term[] => {
    const { format, schema } = content;
    if (format === "bytes") return [writerOf(content, false, plan)];
    const isItems = format === "lines";
    const encoding = encodingOf(schema, subject, plan);
    return [
      ...(validates
        ? [
            applied(
              isItems ? "validItems" : "validBody",
              writtenCheck(schema, subject),
            ),
          ]
        : []),
      ...(encoding && !isItems ? [applied("encodedBody", encoding)] : []),
      writerOf(content, encoding, plan),
    ];
  };
  const { contents, required } = body;
  const presence = required && validates ? [named("requireBody")] : [];
  if (contents.length === 1) return [...presence, ...stepsOf(contents[0]!)];
  const choices = record(
    contents.map((content) => [content.mediaType, list(stepsOf(content))]),
  );
  return [...presence, applied("bodyByType", choices)];
}

function groupSchema({ parameters }: ParameterGroup): Schema {
  const renamed = parameters.filter(({ name, wireName }) => name !== wireName);
  return {
    kind: "object",
    properties: parameters.map(({ name, schema, required }) => ({
      name,
      schema,
      required,
    })),
    patterns: [],
    wireNames:
      renamed[0] && new Map(renamed.map((one) => [one.name, one.wireName])),
  };
}

function parameterValidation({
  groups,
  names,
}: OperationPlan): Term | undefined {
  const checks = record(
    groups.map((group) => [
      group.name,
      writtenCheck(groupSchema(group), `${names.call} ${group.name}`),
    ]),
  );
  return checks && applied("validParameters", checks);
}

/** What drafts a request whose parameters must be encoded; `undefined` where none must. It validates them too. */
export function drafterOf(
  operation: OperationPlan,
  plan: Plan,
): Term | undefined {
  const { groups, names } = operation;
  const codecs = record(
    groups.map((group) => [
      group.name,
      encodingOf(groupSchema(group), `${names.call} ${group.name}`, plan),
    ]),
  );
  const validation =
    plan.settings.validateRequests && parameterValidation(operation);
  return codecs && applied("encodedParameters", codecs, validation);
}

/** A method needs no step where it changes nothing on the server, and no redirect changes it. */
function methodStep(method: string): Term | undefined {
  if (method === "GET" || method === "HEAD") return undefined;
  return named(SAFE_METHODS.includes(method) ? "mayBecomeGet" : "asWrite");
}

/** `undefined` where the operation needs none. */
export function requestSteps(
  operation: OperationPlan,
  plan: Plan,
): Term | undefined {
  const { api, settings } = plan;
  const steps = [
    methodStep(operation.method),
    settings.validateRequests &&
      !drafterOf(operation, plan) &&
      parameterValidation(operation),
    cookieStep(operation.parameters, api.definitions),
    acceptStep(operation),
    ...bodySteps(operation, plan),
    followsUrls(operation.paging) && named("followLink"),
  ];
  return steps.some(Boolean) ? list(steps) : undefined;
}
