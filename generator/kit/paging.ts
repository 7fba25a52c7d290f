import type { Paging } from "../plan/paging/paging.js";
import type { Module } from "./module.js";
import type { RuntimeValue } from "./runtime/index.js";
import { braces, invoke } from "./syntax.js";
import { literal } from "./text.js";

const PAGERS: Record<Paging["style"], RuntimeValue> = {
  cursor: ["runtime/client/paging/pagers", "byCursor"],
  offset: ["runtime/client/paging/pagers", "byOffset"],
  page: ["runtime/client/paging/pagers", "byPage"],
  url: ["runtime/client/paging/page-links", "byUrl"],
  link: ["runtime/client/paging/page-links", "byLink"],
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
  const pager: RuntimeValue =
    "first" in paging && paging.mayCountFromZero
      ? ["runtime/client/paging/first-page", "byPageFromZeroOrOne"]
      : PAGERS[paging.style];
  return invoke(module.value(...pager), braces(members));
}
