import type { Paging } from "../../plan/paging/paging.js";
import type { Module } from "../files/module.js";
import { braces, invoke } from "../text/syntax.js";
import { literal } from "../text/literals.js";
import { runtimeValue, type ImportSymbol } from "../files/symbols.js";

const PAGERS: Record<Paging["style"], ImportSymbol> = {
  cursor: runtimeValue("client", "byCursor"),
  offset: runtimeValue("client", "byOffset"),
  page: runtimeValue("client", "byPage"),
  url: runtimeValue("client", "byUrl"),
  link: runtimeValue("client", "byLink"),
};

/** An expression of the runtime's type `Pager`. */
export function pagerOf(paging: Paging, module: Module): string {
  const fields = {
    items: paging.items,
    parameter: "parameter" in paging ? paging.parameter : undefined,
    next: "next" in paging ? paging.next : undefined,
    first: "first" in paging ? paging.first : undefined,
    pageCount: "pageCount" in paging ? paging.pageCount : undefined,
    hasMore: paging.hasMore,
  };
  const members = Object.entries(fields).map(
    ([key, value]) =>
      value !== undefined &&
      `${key}: ${typeof value === "bigint" ? `${value}n` : literal(value)}`,
  );
  const pager: ImportSymbol =
    "first" in paging && paging.mayCountFromZero
      ? runtimeValue("client", "byPageFromZeroOrOne")
      : PAGERS[paging.style];
  return invoke(module.use(pager), braces(members));
}
