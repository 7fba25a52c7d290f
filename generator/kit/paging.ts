import type { Paging } from "../plan/paging/paging.js";
import type { Module } from "./module.js";
import type { ValueName } from "./runtime/index.js";
import { invoke } from "./syntax.js";
import { literal, quote } from "./text.js";

/** An expression of the runtime's type `Pager`. */
export function pagerOf(paging: Paging, module: Module): string {
  const pager = (
    name: ValueName<"runtime/http/pages">,
    ...args: string[]
  ): string => invoke(module.value("runtime/http/pages", name), ...args);
  if (paging.style === "link") return pager("byLink");
  const parameter = quote(paging.parameter);
  if (paging.style === "cursor")
    return pager("byCursor", parameter, literal(paging.next));
  const { first } = paging;
  return pager(
    paging.style === "page" ? "byPage" : "byOffset",
    parameter,
    typeof first === "bigint" ? `${first}n` : literal(first),
  );
}
