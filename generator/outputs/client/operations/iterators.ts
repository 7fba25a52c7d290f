import type { OptionalKind, ParameterDeclarationStructure } from "ts-morph";
import type { Module } from "../../../kit/files/module.js";
import { StructureKind } from "../../../kit/files/morph.js";
import { bodyType, parameterNames } from "../../../kit/printers/operations.js";
import { pagerOf } from "../../../kit/printers/paging.js";
import { invoke } from "../../../kit/text/syntax.js";
import { docsOf, indented, literal } from "../../../kit/text/literals.js";
import { typeOf } from "../../../kit/printers/types.js";
import { runtimeValue } from "../../../kit/files/symbols.js";
import type { OperationPlan } from "../../../plan/plan.js";

/** Declares the iterators of an operation that pages. They take the operation's own parameters. */
export function addIterators(
  operation: OperationPlan,
  parameters: OptionalKind<ParameterDeclarationStructure>[],
  module: Module,
): void {
  const { names, paging, successes, deprecated } = operation;
  if (!paging) return;
  const declare = (
    name: string,
    doc: string,
    type: string,
    result: string,
  ): void =>
    module.add({
      kind: StructureKind.Function,
      name,
      isExported: true,
      docs: docsOf([doc, deprecated && "@deprecated"]),
      parameters,
      returnType: `${module.global("AsyncGenerator")}<${type}, void, undefined>`,
      statements: `return ${result};`,
    });
  const [client, options] = parameterNames(operation);
  const page = names.call === "page" ? "next" : "page";
  const args = [
    `(${page}) => ${names.call}(${client}, ${page})`,
    options,
    pagerOf(paging, module),
  ];
  declare(
    names.pages!,
    `Every page of {@link ${names.call}}.`,
    bodyType(successes, module),
    `${module.use(runtimeValue("client", "eachPage"))}(${indented(args.map((arg) => `\n${arg},`).join(""))}\n)`,
  );
  declare(
    names.items!,
    `The items of every page of {@link ${names.call}}.`,
    typeOf(paging.item, module),
    invoke(
      module.use(runtimeValue("client", "eachItem")),
      invoke(names.pages!, client, options),
      literal(paging.items),
      options,
    ),
  );
}
