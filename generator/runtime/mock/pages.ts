import type { Check } from "../checks/issues.js";
import { isPlainObject, withMembers } from "./objects.js";
import type { Paging } from "./routes.js";

const NO_CURSOR = [null, undefined, "", false];

/** A copy with `value` at `path`, where `undefined` removes the member. */
function replaced(
  body: unknown,
  [key, ...rest]: readonly string[],
  value: unknown,
): unknown {
  if (key === undefined) return value;
  if (!isPlainObject(body) || !Object.hasOwn(body, key)) return body;
  return withMembers(body, { [key]: replaced(body[key], rest, value) });
}

/**
 * Makes a body the only page of its list, so that an iterator ends: it names no next page, and a request
 * for a later one gets no items. Where a cursor is required, that empty page repeats it. `undefined` where the
 * schema allows no end.
 */
export function onlyPage(
  body: unknown,
  { parameter, items, next, first = 0 }: Paging,
  query: URLSearchParams,
  check: Check,
): unknown {
  const asked = query.get(parameter) ?? "";
  const isLater = next ? asked !== "" : Number(asked) > first;
  const pages = isLater ? [replaced(body, items, [])] : [];
  if (!isLater || next) pages.push(body);
  const ended = next
    ? pages.flatMap((page) => NO_CURSOR.map((end) => replaced(page, next, end)))
    : [];
  return [...ended, ...pages].find((page) => check(page));
}
