// Paging by a parameter, in the query or in the request body.
import type { Input } from "../call-types.js";
import { own } from "../../wire/members.js";
import {
  pagingValue,
  rejectPage,
  valueAt,
  type Page,
  type PageLayout,
  type Pager,
  type Path,
  type Position,
} from "./pages.js";

interface ParameterRule extends PageLayout {
  /** Where a call's options have the parameter: `["query", "after"]`. */
  readonly parameter: Path;
}

interface CountingRule extends ParameterRule {
  /** What the server assumes where the parameter is left out. */
  readonly first: Position;
}

/** A copy with `value` at `path`. */
function withValue(
  holder: unknown,
  [key, ...rest]: Path,
  value: unknown,
): unknown {
  if (key === undefined) return value;
  const members = holder as object | undefined;
  return { ...members, [key]: withValue(own(members, key), rest, value) };
}

function byParameter(rule: ParameterRule, next: Pager["next"]): Pager {
  return {
    ...rule,
    optionsAt: (options, position) =>
      withValue(options, rule.parameter, position) as Input,
    positionOf: ({ options }) => valueAt(options, rule.parameter),
    next,
  };
}

export function byCursor(rule: ParameterRule & { readonly next: Path }): Pager {
  return byParameter(rule, (page) => {
    const cursor = pagingValue(page, rule.next) ?? "";
    return cursor === "" || cursor === false ? undefined : (cursor as Position);
  });
}

/** Counts up until a page is empty and promises no more. A short page is not the last: a server may cap the size. */
function byCounting(
  rule: CountingRule,
  after: (current: number, page: Page) => number | undefined,
): Pager {
  const pager = byParameter(rule, (page) => {
    const current = valueAt(page.options, rule.parameter) ?? rule.first;
    const isPromised = rule.hasMore && pagingValue(page, rule.hasMore) === true;
    if (page.items.length === 0 && !isPromised) return undefined;
    const next = after(Number(current), page);
    if (next === undefined) return undefined;
    if (next === Number(current))
      rejectPage(page.answer, "the way to a new page");
    // The next value has the type of this one, which the parameter's check may insist on.
    if (typeof current === "bigint") return BigInt(next);
    return typeof current === "string" ? String(next) : next;
  });
  return { ...pager, isCounted: true };
}

export function byOffset(rule: CountingRule): Pager {
  return byCounting(rule, (offset, { items }) => offset + items.length);
}

export function byPage(
  rule: CountingRule & { readonly pageCount?: Path },
): Pager {
  return byCounting(rule, (number, page) => {
    const count = rule.pageCount && pagingValue(page, rule.pageCount);
    const pagesSoFar = number - Number(rule.first) + 1;
    return pagesSoFar >= Number(count) ? undefined : number + 1;
  });
}
