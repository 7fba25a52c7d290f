import type { OptionalKind, ParameterDeclarationStructure } from "ts-morph";
import type { Operation } from "../../../model/api.js";
import type { Module } from "../../../kit/module.js";
import { StructureKind } from "../../../kit/morph.js";
import { securityOf } from "../security.js";
import { serverList } from "../servers.js";
import { block, invoke } from "../../../kit/syntax.js";
import { commentText, docComment, quote } from "../../../kit/text.js";
import { narrowingsOf, widest, type Narrowing } from "./narrowings.js";
import { needsOptions, optionsDeclaration } from "./options.js";
import {
  contentsOf,
  outcomesOf,
  type Outcomes,
} from "../../../plan/outcomes.js";
import { pagingOf } from "./paging.js";
import { stylesOf } from "./parameters.js";
import { stepsOf } from "./requests.js";
import { acceptOf, bodyType, errorType, responsesOf } from "./responses.js";

interface Signature {
  readonly parameters: OptionalKind<ParameterDeclarationStructure>[];
  readonly returnType: string;
}

/** The parameters' names. They give way only to an operation that its own iterator must call. */
export function parameterNames(
  operation: Operation,
  module: Module,
): [client: string, options: string] {
  const { call } = module.context.names.operation(operation);
  return [
    call === "client" ? "apiClient" : "client",
    call === "options" ? "input" : "options",
  ];
}

function docOfOperation({
  summary,
  description,
  deprecated,
  method,
  path,
}: Operation): string {
  const paragraphs = [
    ...new Set([summary?.trim(), description?.trim()]),
    `\`${method} ${path}\``,
  ];
  return docComment([
    paragraphs.flatMap((text) => (text ? commentText(text) : [])).join("\n\n"),
    deprecated && "@deprecated",
  ]);
}

function isDownload({ successes }: Outcomes): boolean {
  return contentsOf(successes).some(({ format }) => format === "bytes");
}

function signatureOf(
  operation: Operation,
  outcomes: Outcomes,
  module: Module,
  narrowing?: Narrowing,
): Signature {
  const names = module.context.names.operation(operation);
  const [client, options] = parameterNames(operation, module);
  const promise = isDownload(outcomes)
    ? module.type("runtime/http/download", "Download")
    : module.type("runtime/http/call-types", "Call");
  return {
    parameters: [
      { name: client, type: module.exportedType("client", "ApiClient") },
      {
        name: options,
        type: narrowing?.type ?? names.options,
        hasQuestionToken:
          !needsOptions(operation) &&
          (!narrowing || narrowing.isOptional === true),
      },
    ],
    returnType: `${promise}<${bodyType(outcomes.successes, module, narrowing?.asked)}, ${names.error}>`,
  };
}

function bodyOf(
  operation: Operation,
  outcomes: Outcomes,
  module: Module,
): string {
  const { call: name } = module.context.names.operation(operation);
  const [client, options] = parameterNames(operation, module);
  const fields = {
    method: quote(operation.method),
    path: quote(operation.path),
    auth: securityOf(operation, module),
    styles: stylesOf(operation, module),
    request: stepsOf(operation, name, module),
    accept: acceptOf(operation, outcomes, options, module),
    responses: responsesOf(outcomes, name, module),
  };
  const members = Object.entries(fields).map(
    ([key, value]) => value && `${key}: ${value}`,
  );
  const send = isDownload(outcomes)
    ? module.value("runtime/http/download", "download")
    : module.value("runtime/http/call", "call");
  const target =
    operation.servers.length > 0
      ? invoke(
          module.value("runtime/http/servers", "atServers"),
          client,
          serverList(operation.servers),
        )
      : client;
  return `return ${send}(${target}, ${options}, ${block(members, ",")});`;
}

/** Declares an operation's options, its error, its function and, where it pages, its iterator. */
export function addOperation(operation: Operation, module: Module): void {
  const names = module.context.names.operation(operation);
  const outcomes = outcomesOf(operation);
  const doc = docOfOperation(operation);
  const signature = signatureOf(operation, outcomes, module);
  const narrowed = narrowingsOf(operation, outcomes, module).map((narrowing) =>
    signatureOf(operation, outcomes, module, narrowing),
  );
  const overloads = narrowed.length > 0 ? [...narrowed, signature] : [];
  const wider = widest(operation, outcomes, module);
  const statements = bodyOf(operation, outcomes, module);
  module.add(
    optionsDeclaration(operation, outcomes, module),
    {
      kind: StructureKind.TypeAlias,
      name: names.error,
      isExported: true,
      type: errorType(outcomes, module),
    },
    {
      kind: StructureKind.Function,
      name: names.call,
      isExported: true,
      leadingTrivia: overloads.length > 0 ? undefined : doc,
      overloads: overloads.map((overload, index) => ({
        ...overload,
        leadingTrivia: index === 0 ? doc : undefined,
      })),
      ...(wider ? signatureOf(operation, outcomes, module, wider) : signature),
      statements,
    },
  );
  if (!names.items || !operation.pagination) return;
  module.add({
    kind: StructureKind.Function,
    name: names.items,
    isExported: true,
    leadingTrivia: docComment([
      `The items of every page of {@link ${names.call}}.`,
      operation.deprecated && "@deprecated",
    ]),
    parameters: signature.parameters,
    ...pagingOf(
      operation,
      operation.pagination,
      parameterNames(operation, module),
      module,
    ),
  });
}
