import type { Operation, Pagination } from "../../../model/api.js";
import { factsOf } from "../../../model/facts.js";
import { firstPosition } from "../../../model/paging.js";
import { UNKNOWN, unionOf, type Schema } from "../../../model/schema.js";
import { resolve } from "../../../model/walk.js";
import type { Module } from "../../../kit/module.js";
import type { ValueName } from "../../../kit/runtime/index.js";
import { invoke } from "../../../kit/syntax.js";
import { indented, literal, quote } from "../../../kit/text.js";
import { typeOf } from "../../../kit/types.js";
import {
  contentsOf,
  outcomesOf,
  queryParameter,
} from "../../../plan/outcomes.js";

/** The schema of the items of the list at `path`; `undefined` where the schema says nothing of them. */
function itemSchema(
  schema: Schema,
  path: readonly string[],
  module: Module,
): Schema | undefined {
  const { api } = module.context;
  const target = resolve(schema, api.definitions);
  const [step, ...rest] = path;
  if (target.kind === "union") {
    const members = target.members
      .filter((member) =>
        factsOf(api.definitions)
          .types(member)
          .includes(step === undefined ? "array" : "object"),
      )
      .map((member) => itemSchema(member, path, module) ?? UNKNOWN);
    return unionOf(members);
  }
  if (target.kind === "intersection" || target.kind === "typeless") {
    const members = target.members.flatMap(
      (member) => itemSchema(member, path, module) ?? [],
    );
    return members.length > 0 ? { kind: "intersection", members } : undefined;
  }
  if (step === undefined) {
    return target.kind === "array"
      ? unionOf([...target.prefix, target.items])
      : undefined;
  }
  const property = factsOf(api.definitions).properties(target).get(step);
  return property && itemSchema(property.schema, rest, module);
}

/** What the server assumes where the parameter is left out, in the parameter's own type. */
function firstValue(
  schema: Schema,
  style: "offset" | "page",
  module: Module,
): string {
  const { api } = module.context;
  const first = firstPosition(schema, style, api.definitions);
  if (factsOf(api.definitions).isRevived(schema)) return `${first}n`;
  return factsOf(api.definitions).types(schema).includes("number")
    ? `${first}`
    : quote(`${first}`);
}

export function pagerOf(
  operation: Operation,
  rule: Pagination,
  module: Module,
): string {
  const pager = (
    name: ValueName<"runtime/http/pages">,
    ...args: string[]
  ): string => invoke(module.value("runtime/http/pages", name), ...args);
  if (rule.style === "link") return pager("byLink");
  const parameter = quote(rule.parameter);
  if (rule.style === "cursor")
    return pager("byCursor", parameter, literal(rule.next));
  const { schema } = queryParameter(operation, rule.parameter)!;
  const first = firstValue(schema, rule.style, module);
  return pager(rule.style === "page" ? "byPage" : "byOffset", parameter, first);
}

/** The result and the body of an operation's iterator. */
export function pagingOf(
  operation: Operation,
  rule: Pagination,
  [client, options]: readonly [string, string],
  module: Module,
): { returnType: string; statements: string } {
  const { call } = module.context.names.operation(operation);
  const items = contentsOf(outcomesOf(operation).successes)
    .filter(({ format }) => format === "json")
    .map(({ schema }) => itemSchema(schema, rule.items, module) ?? UNKNOWN);
  const page = call === "page" ? "next" : "page";
  const args = [
    `(${page}) => ${call}(${client}, ${page})`,
    options,
    literal(rule.items),
    pagerOf(operation, rule, module),
  ];
  const paginate = module.value("runtime/http/pages", "paginate");
  return {
    returnType: `${module.global("AsyncGenerator")}<${typeOf(unionOf(items), module)}, void, undefined>`,
    statements: `return ${paginate}(${indented(args.map((arg) => `\n${arg},`).join(""))}\n);`,
  };
}
