import type { OptionalKind, ParameterDeclarationStructure } from "ts-morph";
import type { Module } from "../../../kit/files/module.js";
import { StructureKind } from "../../../kit/files/morph.js";
import { printMembers, printTerm } from "../../../kit/printers/wire.js";
import { block, invoke } from "../../../kit/text/syntax.js";
import { propertyAccess, quote } from "../../../kit/text/literals.js";
import {
  narrowingsOf,
  widest,
  type Narrowing,
} from "../../../kit/printers/narrowings.js";
import { optionsDeclaration } from "./options.js";
import type { Accept } from "../../../plan/wire/accept.js";
import { wireOf, type Wire } from "../../../plan/wire/wire.js";
import { errorType } from "../../../kit/printers/responses.js";
import { isDownload } from "../../../plan/outcomes.js";
import type { OperationPlan } from "../../../plan/plan.js";
import { parameterNames } from "../../../kit/printers/operations.js";
import { serverList } from "../../../kit/printers/servers.js";
import { API_CLIENT, runtimeValue } from "../../../kit/files/symbols.js";
import { declareHeaders } from "../../../kit/printers/headers.js";
import {
  operationDocs,
  signaturesOf,
  type Signature,
} from "../../../kit/printers/signatures.js";
import { addIterators } from "./iterators.js";

interface Declared {
  readonly parameters: OptionalKind<ParameterDeclarationStructure>[];
  readonly returnType: string;
}

function withClient(
  signature: Signature,
  operation: OperationPlan,
  module: Module,
): Declared {
  const [client, options] = parameterNames(operation);
  return {
    parameters: [
      { name: client, type: module.use(API_CLIENT) },
      {
        name: options,
        type: signature.options,
        hasQuestionToken: signature.isOptional,
      },
    ],
    returnType: signature.returnType,
  };
}

function printAccept(accept: Accept, options: string): string {
  if (typeof accept === "string") return quote(accept);
  const isStreamed = `${options}?.${accept.in}?.${propertyAccess(accept.name).replace(/^\./, "")}${accept.byDefault ? " !== false" : ""}`;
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
    runtimeValue("client", isDownload(operation) ? "download" : "call"),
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
  const signatureOf = signaturesOf(operation, module);
  const declared = (narrowing?: Narrowing): Declared =>
    withClient(signatureOf(narrowing), operation, module);
  const errorHeaders = declareHeaders(
    `${names.error}Headers`,
    operation.failures,
    module,
  );
  const signature = declared();
  const narrowed = narrowingsOf(operation, module).map(declared);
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
      ...(wider ? declared(wider) : signature),
      statements,
    },
  );
  addIterators(operation, signature.parameters, module);
}
