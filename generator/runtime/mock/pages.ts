import type { Check } from "../checks/issues.js";
import { isPlainObject, withMembers } from "./objects.js";

type Path = readonly string[];

export interface Paging {
  /** `query` or `body`, then the way to the parameter that picks a page. Absent where URLs name the pages. */
  readonly parameter?: Path;
  readonly items: Path;
  /** Where a body holds the cursor or the URL of the next page. */
  readonly next?: Path;
  /** The number of the first page, or its offset. */
  readonly first?: number;
  readonly hasMore?: Path;
}

interface PageRequest {
  readonly query: URLSearchParams;
  readonly body?: unknown;
}

const NO_CURSOR = [null, undefined, "", false];

/** A copy with `value` at `path`, where `undefined` removes the member. */
function replaced(
  body: unknown,
  [key, ...rest]: Path,
  value: unknown,
): unknown {
  if (key === undefined) return value;
  if (!isPlainObject(body) || !Object.hasOwn(body, key)) return body;
  return withMembers(body, { [key]: replaced(body[key], rest, value) });
}

function asksForLaterPage(
  { parameter, first }: Paging,
  request: PageRequest,
): boolean {
  if (!parameter) return false;
  const asked = parameter.reduce(
    (holder: unknown, key) => {
      if (holder instanceof URLSearchParams) return holder.get(key);
      return isPlainObject(holder) ? holder[key] : undefined;
    },
    { query: request.query, body: request.body },
  );
  return first === undefined ? (asked ?? "") !== "" : Number(asked) > first;
}

/**
 * Makes a body the only page of its list, so that an iterator ends: it names no next page, and a request
 * for a later one gets no items. Where a cursor is required, that empty page repeats it. `undefined` where the
 * schema allows no end.
 */
export function onlyPage(
  body: unknown,
  paging: Paging,
  request: PageRequest,
  check: Check,
): unknown {
  const { parameter, items, next, hasMore } = paging;
  const last = hasMore ? replaced(body, hasMore, false) : body;
  const isLater = asksForLaterPage(paging, request);
  const pages = isLater ? [replaced(last, items, [])] : [];
  if (!isLater || next) pages.push(last);
  const ended = next
    ? pages.flatMap((page) => NO_CURSOR.map((end) => replaced(page, next, end)))
    : [];
  // A URL that must be given would lead to this same page for ever.
  const mayNameNext = parameter !== undefined || hasMore !== undefined;
  return [...ended, ...(mayNameNext ? pages : [])].find((page) => check(page));
}
