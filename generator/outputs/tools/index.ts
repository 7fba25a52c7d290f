import type { FunctionDeclarationStructure } from "ts-morph";
import type { Module } from "../../kit/files/module.js";
import { StructureKind } from "../../kit/files/morph.js";
import { parameterNames } from "../../kit/printers/operations.js";
import type { Kit, Output } from "../../kit/files/output.js";
import { block, invoke } from "../../kit/text/syntax.js";
import { docsOf, indented, literal, quote } from "../../kit/text/literals.js";
import {
  API_CLIENT,
  entryValue,
  functionOf,
  runtimeType,
  runtimeValue,
} from "../../kit/files/symbols.js";
import { eachOperation } from "../../plan/names/entries.js";
import type { OperationPlan, Plan } from "../../plan/plan.js";
import { bodyOf, parametersOf, resultOf, withheldOf } from "./values.js";
import { descriptionOf, titleOf, toolName } from "./wording.js";

const ENTRY = "tools";
const TYPES = [
  "CreateToolsOptions",
  "Tool",
  "ToolOptions",
  "ToolResult",
] as const;

/** With more operations, the tools are in files like those of their functions. */
const MAX_IN_ONE_FILE = 40;

const tools = eachOperation(({ names }) => `${names.call}Tool`);

function moduleOf({ module }: OperationPlan, { operations }: Plan): string {
  return operations.length > MAX_IN_ONE_FILE
    ? module.replace("operations", ENTRY)
    : ENTRY;
}

function parameters(
  [client, options]: readonly [string, string],
  optionsType: "ToolOptions" | "CreateToolsOptions",
  module: Module,
): FunctionDeclarationStructure["parameters"] {
  return [
    { name: client, type: module.use(API_CLIENT) },
    {
      name: options,
      type: module.use(runtimeType("tools", optionsType)),
      hasQuestionToken: true,
    },
  ];
}

function specOf(operation: OperationPlan, module: Module): string {
  const { names, method, path, tags } = operation;
  const name = toolName(names.call);
  const fields = {
    name: quote(name),
    functionName: name !== names.call && quote(names.call),
    title: quote(titleOf(operation)),
    description: quote(descriptionOf(operation)),
    method: quote(method),
    path: quote(path),
    tags: tags.length > 0 && literal(tags),
    parameters: parametersOf(operation, module),
    withheld: withheldOf(operation, module.plan.api),
    body: bodyOf(operation, module),
    result: resultOf(operation, module),
  };
  return block(
    Object.entries(fields).map(([key, value]) => value && `${key}: ${value}`),
    ",",
  );
}

function addTool(operation: OperationPlan, module: Module, kit: Kit): void {
  const names = parameterNames(operation);
  const tool = invoke(
    module.use(runtimeValue("tools", "toolOf")),
    module.use(functionOf(operation)),
    ...names,
    specOf(operation, module),
  );
  module.add({
    kind: StructureKind.Function,
    name: kit.nameOf(tools, operation)!,
    isExported: true,
    docs: docsOf([operation.deprecated && "@deprecated"]),
    parameters: parameters(names, "ToolOptions", module),
    returnType: module.use(runtimeType("tools", "Tool")),
    statements: `return ${tool};`,
  });
}

function addCreateTools(plan: Plan, kit: Kit): void {
  const module = kit.module(ENTRY);
  const factories = plan.operations.map((operation) =>
    module.use(
      entryValue(moduleOf(operation, plan), kit.nameOf(tools, operation)!),
    ),
  );
  const list = `[${indented(factories.map((name) => `\n${name},`).join(""))}\n]`;
  const select = module.use(runtimeValue("tools", "selectTools"));
  module.add({
    kind: StructureKind.Function,
    name: "createTools",
    isExported: true,
    docs: docsOf(["A tool for each operation that the options keep."]),
    parameters: parameters(["client", "options"], "CreateToolsOptions", module),
    returnType: `${module.use(runtimeType("tools", "Tool"))}[]`,
    statements: `return ${invoke(select, "client", "options", list)};`,
  });
}

/** `tools.ts`: each operation as a tool for an agent. */
export const output: Output = {
  entry: ENTRY,
  claims: () => [
    "createTools",
    "searchTools",
    "toModelOutput",
    ...TYPES,
    tools,
  ],
  spans: { createTools: "operations" },
  emit(plan, kit) {
    const entry = kit.module(ENTRY);
    entry.reexport(runtimeValue("tools", "toModelOutput"));
    entry.reexport(runtimeValue("tools", "searchTools"));
    entry.reexport(...TYPES.map((name) => runtimeType("tools", name)));
    const pathOf = (one: OperationPlan): string => moduleOf(one, plan);
    const files = new Set(plan.operations.map(pathOf));
    if (files.has(ENTRY)) {
      for (const one of plan.operations) addTool(one, entry, kit);
    } else {
      for (const file of files) entry.reexportAll(file);
      kit.spread(plan.operations, pathOf, (one, module) =>
        addTool(one, module, kit),
      );
    }
    addCreateTools(plan, kit);
  },
};
