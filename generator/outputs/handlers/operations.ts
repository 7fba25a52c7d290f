import { exportedConstant } from "../../kit/files/constant.js";
import type { Module } from "../../kit/files/module.js";
import { StructureKind } from "../../kit/files/morph.js";
import { docsFor } from "../../kit/text/notes.js";
import { brackets } from "../../kit/text/syntax.js";
import { runtimeType } from "../../kit/files/symbols.js";
import type { OperationPlan } from "../../plan/plan.js";
import { camelCase, pascalCase } from "../../support/words.js";
import { endpointOf } from "./endpoints.js";
import { LiteralPrinter } from "./literals.js";
import type { Shapes } from "./shapes.js";
import { canStream, handlerType, type TypeParameters } from "./signatures.js";

/** What the module of one tag exports to `handlers.ts`. */
export interface TagExports {
  readonly path: string;
  readonly handlersType: string;
  /** The type parameters that it takes, in order. */
  readonly takes: readonly (keyof TypeParameters)[];
  readonly endpoints: string;
}

/** Takes the names of one file. */
export function tagExportsOf(
  module: Module,
  file: string,
  operations: readonly OperationPlan[],
): TagExports {
  const handlersType = module.local(pascalCase(`handlers for ${file}`));
  const endpoints = module.local(camelCase(`endpoints for ${file}`));
  const hasCallers = operations.some(({ scopes }) =>
    scopes.some(({ size }) => size > 0),
  );
  const takes = [
    ...(hasCallers ? (["callers"] as const) : []),
    "context" as const,
    ...(operations.some(canStream) ? (["streamed"] as const) : []),
  ];
  return { path: module.path, handlersType, takes, endpoints };
}

/** Declares the handlers' types and the endpoints of the operations in one file. */
export function emitTag(
  module: Module,
  file: string,
  operations: readonly OperationPlan[],
  shapes: Shapes,
): void {
  const { handlersType, takes, endpoints } = tagExportsOf(
    module,
    file,
    operations,
  );
  const parameters = {
    callers: module.local("Callers"),
    context: module.local("Context"),
    streamed: module.local("Streamed"),
  };
  module.add({
    kind: StructureKind.Interface,
    isExported: true,
    name: handlersType,
    typeParameters: takes.map((name) => parameters[name]),
    properties: operations.map((operation) => {
      const { method, path, summary, deprecated, names } = operation;
      const description = [`\`${method} ${path}\``, summary]
        .filter(Boolean)
        .join(": ");
      return {
        docs: docsFor({ description, deprecated }),
        name: names.call,
        type: handlerType(shapes.typed(operation), parameters, module),
      };
    }),
  });
  const printer = new LiteralPrinter(module);
  const literals = operations.map((operation) =>
    printer.print(endpointOf(operation, printer, shapes), operation.names.call),
  );
  const type = `readonly ${module.use(runtimeType("server", "Endpoint"))}[]`;
  module.add(exportedConstant(endpoints, brackets(literals), type));
}
