import type { OptionalKind, ParameterDeclarationStructure } from "ts-morph";
import type { Module } from "../../../kit/files/module.js";
import { StructureKind } from "../../../kit/files/morph.js";
import { printMembers, printTerm } from "../../../kit/printers/wire.js";
import { block, invoke } from "../../../kit/text/syntax.js";
import { commentText, docsOf, quote } from "../../../kit/text/literals.js";
import { narrowingsOf, widest, type Narrowing } from "./narrowings.js";
import { optionsDeclaration } from "./options.js";
import type { Accept } from "../../../plan/wire/accept.js";
import { wireOf, type Wire } from "../../../plan/wire/wire.js";
import { errorType, successType } from "./responses.js";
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

/** `headers` is the type of the headers that the successes declare, if they declare any. */
function signatureOf(
  operation: OperationPlan,
  { isDownload }: Wire,
  headers: string | undefined,
  module: Module,
  narrowing?: Narrowing,
): Signature {
  const names = operation.names;
  const [client, options] = parameterNames(operation);
  const promise = module.use(
    runtimeType("client", isDownload ? "Download" : "Call"),
  );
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

function printAccept(accept: Accept, options: string): string {
  if (typeof accept === "string") return quote(accept);
  const isStreamed = `${options}?.${accept.in}?.stream${accept.byDefault ? " !== false" : ""}`;
  return `${isStreamed} ? ${quote(accept.streamed)} : ${quote(accept.whole)}`;
}

function bodyOf(operation: OperationPlan, wire: Wire, module: Module): string {
  const [client, options] = parameterNames(operation);
  const members = [
    ...printMembers(wire.request, module),
    wire.accept && `accept: ${printAccept(wire.accept, options)}`,
    `responses: ${printTerm(wire.responses, module)}`,
  ];
  const send = module.use(
    runtimeValue("client", wire.isDownload ? "download" : "call"),
  );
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
  const wire = wireOf(operation, module.plan);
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
  const signature = signatureOf(operation, wire, headers, module);
  const narrowed = narrowingsOf(operation, module).map((narrowing) =>
    signatureOf(operation, wire, headers, module, narrowing),
  );
  const overloads = narrowed.length > 0 ? [...narrowed, signature] : [];
  const wider = widest(operation, module);
  const statements = bodyOf(operation, wire, module);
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
      ...(wider
        ? signatureOf(operation, wire, headers, module, wider)
        : signature),
      statements,
    },
  );
  addIterators(operation, signature.parameters, module);
}
