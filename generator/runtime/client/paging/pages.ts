import { membersAsSent } from "../../checks/rounded.js";
import { wireValue } from "../../drift/defer.js";
import { CallError } from "../call-error.js";
import type { Call, Input, Success } from "../call-types.js";
import type { Answer, WatchedInput } from "../operation.js";
import { jsonOf } from "../../wire/json-of.js";
import { isExactNumber } from "../../wire/exact-number.js";
import { own } from "../../wire/members.js";
import { toJson } from "../../wire/to-json.js";

/** The keys that lead to a value. In a list, `-1` is the last item. */
export type Path = readonly string[];

/** What picks a page: a cursor, an offset, a page number or a URL. */
export type Position = string | number | bigint;

export interface PageInput extends WatchedInput {
  readonly link?: {
    /** The URL that the page was named by. */
    target?: string;
    /** The URL that its request then had. */
    base?: URL;
    /** The URL after redirects. Its query may hold an API key. */
    answeredAt?: URL;
  };
}

/** Where a page's body has its list, and says whether another page follows. */
export interface PageLayout {
  readonly items: Path;
  readonly hasMore?: Path;
}

export interface Page {
  /** What the page was asked for with. */
  readonly options: PageInput;
  readonly result: Success<unknown>;
  readonly items: readonly unknown[];
  readonly answer: Answer;
}

/** How one operation goes from page to page. */
export interface Pager extends PageLayout {
  /** The options that ask for the page at a position. */
  readonly optionsAt: (options: Input, position: Position) => PageInput;
  /** The position of a page; `undefined` where its options do not say. */
  readonly positionOf: (page: Page) => unknown;
  /** The position of the page after this one; `undefined` where it names none. */
  readonly next: (page: Page) => Position | undefined;
  /** Set where the client counts the positions, so that only the items can show a page to be new. */
  readonly isCounted?: boolean;
  /** Where the next position may be this same page under another number, the test of whether it is. */
  readonly repeatTest?: (page: Page) => ((next: Page) => boolean) | undefined;
}

type SendPage<Options> = (options: Options) => Call<unknown, unknown>;

/** How often the same items may come again, under a new cursor or as a bare list of scalars such as `[0, 0]`. */
const MAX_EQUAL_PAGES = 100;

/** A server that filters each page after cutting it gives empty ones, but not for ever. */
const MAX_EMPTY_PAGES = 500;

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(
    (holder, key) => own(holder as object | undefined, key),
    root,
  );
}

function keyIn(holder: object, step: string): string {
  return Array.isArray(holder) && step === "-1" ? `${holder.length - 1}` : step;
}

/** What `fieldNames` leaves as it is in a name. */
function lettersOfName(name: string): string {
  return name.replace(/[\W_]/g, "").toLowerCase();
}

/** A number of the body, with the digits that came. No schema has kept them where it is of `type: number`, or undeclared. */
function withAllDigits({ answer }: Page, path: Path, value: number): unknown {
  const { json = "" } = answer;
  if (jsonOf(json) === undefined) return value;
  const sent = path.reduce((holder, step) => {
    const members = Object(holder) as object;
    const isStep = (name: string): boolean =>
      lettersOfName(name) === lettersOfName(step);
    return (
      own(members, keyIn(members, step)) ??
      own(members, Object.keys(members).find(isStep) ?? step)
    );
  }, membersAsSent(json)([]));
  return Number(sent) === value ? sent : value;
}

/**
 * What a page says of the way on. A member that is missing or `null` is absent, even where the spec requires it
 * and `drift: "defer"` would throw: servers often mark the last page so.
 */
export function pagingValue(page: Page, path: Path): unknown {
  const value = path.reduce((holder, step) => {
    if (typeof holder !== "object" || holder === null) return undefined;
    const key = keyIn(holder, step);
    const sent = wireValue(holder, key);
    // A cursor that a number would round goes back with the digits that came.
    if (isExactNumber(sent)) return sent;
    return sent === undefined || sent === null ? undefined : own(holder, key);
  }, page.result.data);
  return typeof value === "number" && !Number.isSafeInteger(value)
    ? withAllDigits(page, path, value)
    : value;
}

export function rejectPage(
  { request, status, headers }: Answer,
  expectation: string,
  path: Path = [],
): never {
  throw new CallError("invalid-response", {
    operation: request.operation,
    status,
    headers,
    text: "",
    issues: [
      { message: `Expected ${expectation}`, path, keyword: "pagination" },
    ],
  });
}

/** Fetches the page at a position, or without one the page that the options ask for. */
export async function fetchPage<Options extends Input | undefined>(
  send: SendPage<Options>,
  given: Input | undefined,
  pager: Pager,
  position?: Position,
): Promise<Page> {
  const options =
    position === undefined
      ? { ...given, link: {} }
      : pager.optionsAt({ ...given }, position);
  let answer!: Answer;
  const watched: PageInput = {
    ...options,
    onAnswer: (latest) => (answer = latest),
  };
  const result = await send(watched as Options).result();
  if (!result.ok) throw result.error;
  const items = valueAt(result.data, pager.items) ?? [];
  if (!Array.isArray(items)) rejectPage(answer, "an array", pager.items);
  return { options, result, items, answer };
}

/**
 * The position of the page after this one; `undefined` after the last. `visited` gathers the positions of one
 * listing, so that a circle is an error and not an endless loop.
 */
export function nextPosition(
  page: Page,
  pager: Pager,
  visited = new Set<string>(),
): Position | undefined {
  const { answer, items } = page;
  const hasMore = pager.hasMore && pagingValue(page, pager.hasMore);
  if (hasMore === false) return undefined;
  const next = pager.next(page);
  if (pager.isCounted) return next;
  visited.add(toJson(pager.positionOf(page) ?? null));
  if (next !== undefined && !visited.has(toJson(next))) return next;
  // An API that always gives a cursor ends by giving the same one back, with no items.
  const hasEnded = next === undefined || items.length === 0;
  if (hasEnded && hasMore !== true) return undefined;
  return rejectPage(answer, "the way to a new page");
}

/**
 * Makes the check that a listing gets somewhere. A server that ignores its page number or cursor never gives a
 * last page. Only the items count, since a body may hold a request id or a time.
 */
function newPageCheck({ isCounted }: Pager): (page: Page) => void {
  let first: string | undefined;
  let previous: string | undefined;
  let repeats = 0;
  let empties = 0;
  return ({ result, items, answer }) => {
    empties = items.length === 0 ? empties + 1 : 0;
    if (empties > MAX_EMPTY_PAGES)
      rejectPage(
        answer,
        `items or an end after ${MAX_EMPTY_PAGES} empty pages`,
      );
    if (empties > 0) return;
    const text = toJson(items);
    repeats = text === previous || text === first ? repeats + 1 : 0;
    first ??= text;
    previous = text;
    const isBareScalars =
      items === result.data && items.every((item) => typeof item !== "object");
    if (repeats > 0 && isCounted && !isBareScalars)
      rejectPage(answer, "a new page");
    if (repeats > MAX_EQUAL_PAGES)
      rejectPage(answer, `a new page after ${MAX_EQUAL_PAGES} repeats`);
  };
}

/** The body of every page. A page is fetched only when it is asked for. */
export async function* eachPage<Data, Options extends Input | undefined>(
  send: SendPage<Options>,
  options: Options,
  pager: Pager,
): AsyncGenerator<Data, void, undefined> {
  const visited = new Set<string>();
  const checkIsNew = newPageCheck(pager);
  let position: Position | undefined;
  let isRepeat: ((page: Page) => boolean) | undefined;
  do {
    const page = await fetchPage(send, options, pager, position);
    const isLeftOut = isRepeat?.(page);
    isRepeat = pager.repeatTest?.(page);
    if (isLeftOut) {
      position = nextPosition(page, pager, visited);
      continue;
    }
    checkIsNew(page);
    try {
      // The way on is read first, since the caller may change the body.
      position = nextPosition(page, pager, visited);
    } finally {
      // A page is of use even where the way on from it is broken.
      yield page.result.data as Data;
    }
  } while (position !== undefined);
}

/** The items of these pages. */
export async function* eachItem<Item>(
  pages: AsyncIterable<unknown>,
  path: Path,
  options: Input | undefined,
): AsyncGenerator<Item, void, undefined> {
  for await (const page of pages) {
    for (const item of (valueAt(page, path) ?? []) as Item[]) {
      options?.signal?.throwIfAborted();
      yield item;
    }
  }
}
