import type { OptionalKind, ParameterDeclarationStructure } from "ts-morph";
import type { Module } from "../../../kit/files/module.js";
import { StructureKind } from "../../../kit/files/morph.js";
import { securityOf } from "../security.js";
import { block, invoke } from "../../../kit/text/syntax.js";
import { commentText, docsOf, quote } from "../../../kit/text/literals.js";
import { narrowingsOf, widest, type Narrowing } from "./narrowings.js";
import { optionsDeclaration } from "./options.js";
import { contentsOf, type Outcomes } from "../../../plan/outcomes.js";
import { stylesOf } from "./parameters.js";
import { stepsOf } from "./requests.js";
import { acceptOf, errorType, responsesOf, successType } from "./responses.js";
import type { OperationPlan } from "../../../plan/plan.js";
import { bodyType, parameterNames } from "../../../kit/printers/operations.js";
import { serverList } from "../../../kit/printers/servers.js";
import {
  API_CLIENT,
  runtimeType,
  runtimeValue,
} from "../../../kit/files/symbols.js";
import { declareHeaders } from "./headers.js";
import { capitalised } from "../../../support/words.js";
import { addIterators } from "./iterators.js";

interface Signature {
  readonly parameters: OptionalKind<ParameterDeclarationStructure>[];
  readonly returnType: string;
}

function operationDocs({
  summary,
  description,
  deprecated,
  method,
  path,
}: OperationPlan): string[] {
  const paragraphs = [
    ...new Set([summary?.trim(), description?.trim()]),
    `\`${method} ${path}\``,
  ];
  return docsOf([
    paragraphs.flatMap((text) => (text ? commentText(text) : [])).join("\n\n"),
    deprecated && "@deprecated",
  ]);
}

function isDownload({ successes }: Outcomes): boolean {
  return contentsOf(successes).some(({ format }) => format === "bytes");
}

/** `headers` is the type of the headers that the successes declare, if they declare any. */
function signatureOf(
  operation: OperationPlan,
  headers: string | undefined,
  module: Module,
  narrowing?: Narrowing,
): Signature {
  const names = operation.names;
  const [client, options] = parameterNames(operation);
  const promise = isDownload(operation)
    ? module.use(runtimeType("client", "Download"))
    : module.use(runtimeType("client", "Call"));
  const success = successType(operation, module, narrowing?.asked);
  const typeArguments = [
    bodyType(operation.successes, module, narrowing?.asked),
    names.error,
    headers ?? (success && "object"),
    success,
  ];
  return {
    parameters: [
      { name: client, type: module.use(API_CLIENT) },
      {
        name: options,
        type: narrowing?.type ?? names.options,
        hasQuestionToken:
          !operation.needsOptions &&
          (!narrowing || narrowing.isOptional === true),
      },
    ],
    returnType: `${promise}<${typeArguments.filter(Boolean).join(", ")}>`,
  };
}

/** An empty last segment is how some APIs name a root folder. */
function allowsEmptyEnd({ path, parameters }: OperationPlan): boolean {
  const [template] = path.split("?");
  return parameters.some(
    ({ name, allowsEmpty }) => allowsEmpty && template!.endsWith(`{${name}}`),
  );
}

function bodyOf(operation: OperationPlan, module: Module): string {
  const { call: name } = operation.names;
  const [client, options] = parameterNames(operation);
  const fields = {
    name: quote(name),
    method: quote(operation.method),
    path: quote(operation.path),
    allowsEmptyEnd: allowsEmptyEnd(operation) && "true",
    auth: securityOf(operation, module),
    styles: stylesOf(operation, module),
    request: stepsOf(operation, name, module),
    accept: acceptOf(operation, options),
    responses: responsesOf(operation, name, module),
  };
  const members = Object.entries(fields).map(
    ([key, value]) => value && `${key}: ${value}`,
  );
  const send = isDownload(operation)
    ? module.use(runtimeValue("client", "download"))
    : module.use(runtimeValue("client", "call"));
  const target =
    operation.servers.length > 0
      ? invoke(
          module.use(runtimeValue("client", "atServers")),
          client,
          serverList(operation.servers, module.plan),
        )
      : client;
  return `return ${send}(${target}, ${options}, ${block(members, ",")});`;
}

/** Declares an operation's options, its error, its function and, where it pages, its iterator. */
export function addOperation(operation: OperationPlan, module: Module): void {
  const names = operation.names;
  const docs = operationDocs(operation);
  const { successes, failures } = operation;
  const headers = declareHeaders(
    `${capitalised(names.call)}Headers`,
    successes,
    module,
  );
  const errorHeaders = declareHeaders(
    `${names.error}Headers`,
    failures,
    module,
  );
  const signature = signatureOf(operation, headers, module);
  const narrowed = narrowingsOf(operation, module).map((narrowing) =>
    signatureOf(operation, headers, module, narrowing),
  );
  const overloads = narrowed.length > 0 ? [...narrowed, signature] : [];
  const wider = widest(operation, module);
  const statements = bodyOf(operation, module);
  module.add(
    optionsDeclaration(operation, module),
    {
      kind: StructureKind.TypeAlias,
      name: names.error,
      isExported: true,
      type: errorType(operation, errorHeaders, module),
    },
    {
      kind: StructureKind.Function,
      name: names.call,
      isExported: true,
      docs: overloads.length > 0 ? [] : docs,
      overloads: overloads.map((overload, index) => ({
        ...overload,
        docs: index === 0 ? docs : [],
      })),
      ...(wider ? signatureOf(operation, headers, module, wider) : signature),
      statements,
    },
  );
  addIterators(operation, signature.parameters, module);
}
