import type { OptionalKind, ParameterDeclarationStructure } from "ts-morph";
import type { Module } from "../../../kit/module.js";
import { StructureKind } from "../../../kit/morph.js";
import { parameterNames } from "../../../kit/operations.js";
import { pagerOf } from "../../../kit/paging.js";
import { docComment, indented, literal } from "../../../kit/text.js";
import { typeOf } from "../../../kit/types.js";
import type { OperationPlan } from "../../../plan/plan.js";

/** Declares the iterator of an operation that pages. It takes the operation's own parameters. */
export function addIterators(
  operation: OperationPlan,
  parameters: OptionalKind<ParameterDeclarationStructure>[],
  module: Module,
): void {
  const { names, paging, deprecated } = operation;
  if (!paging) return;
  const [client, options] = parameterNames(operation);
  const page = names.call === "page" ? "next" : "page";
  const args = [
    `(${page}) => ${names.call}(${client}, ${page})`,
    options,
    literal(paging.items),
    pagerOf(paging, module),
  ];
  const paginate = module.value("runtime/http/pages", "paginate");
  module.add({
    kind: StructureKind.Function,
    name: names.items,
    isExported: true,
    leadingTrivia: docComment([
      `The items of every page of {@link ${names.call}}.`,
      deprecated && "@deprecated",
    ]),
    parameters,
    returnType: `${module.global("AsyncGenerator")}<${typeOf(paging.item, module)}, void, undefined>`,
    statements: `return ${paginate}(${indented(args.map((arg) => `\n${arg},`).join(""))}\n);`,
  });
}
