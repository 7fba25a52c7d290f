// Paging by number, where the spec does not say whether the first page is 0 or 1.
import { wireValue } from "../../drift/defer.js";
import { byPage } from "./pagers.js";
import type { Page, Pager } from "./pages.js";
import { toJson } from "../../wire/to-json.js";

/** An item's id, where it has one: the rest of it, such as a signed URL, may differ in every answer. */
function identityOf(item: unknown): string {
  const isObject = typeof item === "object" && item !== null;
  return toJson((isObject ? wireValue(item, "id") : undefined) ?? item);
}

/** Most of the items decide, since the list may change between two requests. */
function repeatTest(first: Page): (page: Page) => boolean {
  const seen = new Set(first.items.map(identityOf));
  return ({ items }) =>
    items.filter((item) => seen.has(identityOf(item))).length >
    items.length / 2;
}

/** Asks for page 1 after the page without a number. If the server counts from 1, that is a repeat, and is left out. */
export function byPageFromZeroOrOne(rule: Parameters<typeof byPage>[0]): Pager {
  const pager = byPage(rule);
  const isNumbered = (page: Page): boolean =>
    (pager.positionOf(page) ?? undefined) !== undefined;
  return {
    ...pager,
    next: (page) => {
      const next = pager.next(page);
      return next === undefined || isNumbered(page) ? next : rule.first;
    },
    repeatTest: (page) => (isNumbered(page) ? undefined : repeatTest(page)),
  };
}
