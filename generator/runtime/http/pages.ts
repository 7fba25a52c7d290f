import { CallError } from "./call-error.js";
import type { Call, Input, Success } from "./call-types.js";
import type { Draft } from "./operation.js";
import { own } from "./request.js";
import { toJson } from "./to-json.js";
import { isHttp } from "./transport.js";

type Path = readonly string[];

export interface PageInput extends Input {
  /** Where the page is, and the URL that it was then asked from. */
  readonly link?: { target?: string; base?: URL | undefined };
}

/** Gives the options of the page after this one, or `undefined` after the last. One serves one listing. */
export type Pager = (
  options: PageInput,
  page: Success<unknown>,
  count: number,
) => PageInput | undefined;

export function valueAt(body: unknown, path: Path): unknown {
  return path.reduce(
    (holder, key) => own(holder as object | undefined, key),
    body,
  );
}

function rejectPage(
  page: Success<unknown>,
  expectation: string,
  path: Path,
): never {
  throw new CallError("invalid-response", {
    status: page.status,
    headers: page.headers,
    text: "",
    issues: [{ message: `Expected ${expectation}`, path }],
  });
}

export function withQuery(options: Input, name: string, value: unknown): Input {
  return { ...options, query: { ...options.query, [name]: value } };
}

export function byCursor(parameter: string, next: Path): Pager {
  const seen = new Set<string>();
  return (options, page, count) => {
    const cursor = valueAt(page.data, next) ?? "";
    if (cursor === "" || cursor === false) return undefined;
    seen.add(String(own(options.query, parameter) ?? ""));
    if (!seen.has(String(cursor))) return withQuery(options, parameter, cursor);
    // An API that always gives a cursor ends by giving the same one back, with no items.
    return count === 0 ? undefined : rejectPage(page, "a new cursor", next);
  };
}

/** Counts up from `first` until a page is empty. A short page is not the last: a server may cap the size. */
function byNumber(
  parameter: string,
  first: number | bigint | string,
  stepOf: (count: number) => number,
): Pager {
  let previous = "";
  return (options, page, count) => {
    if (count === 0) return undefined;
    // A server that ignores the parameter, or holds it at the last page, never gives an empty one.
    const text = toJson(page.data);
    if (text === previous && text.includes("{"))
      rejectPage(page, "a new page", []);
    previous = text;
    const current = own(options.query, parameter) ?? first;
    const next = Number(current) + stepOf(count);
    // The next value has the type of this one, which the parameter's check may insist on.
    const convert = { bigint: BigInt, string: String }[
      typeof current as string
    ];
    return withQuery(options, parameter, convert ? convert(next) : next);
  };
}

export function byOffset(
  parameter: string,
  first: number | bigint | string,
): Pager {
  return byNumber(parameter, first, (count) => count);
}

export function byPage(
  parameter: string,
  first: number | bigint | string,
): Pager {
  return byNumber(parameter, first, () => 1);
}

function nextLink(header: string): string | undefined {
  const links = /<([^<>]*)>((?:"[^"]*"|[^",<])*)/g;
  for (const [, target, parameters] of header.matchAll(links)) {
    for (const [, name, value] of parameters!.matchAll(
      /;\s*([^\s=;]+)\s*=\s*("[^"]*"|[^\s;]*)/g,
    )) {
      if (/^rel$/i.test(name!) && /(^|["\s])next(["\s]|$)/i.test(value!)) {
        return target;
      }
    }
  }
  return undefined;
}

export function byLink(): Pager {
  const seen = new Set<string>();
  return (options, page) => {
    const target = nextLink(page.headers.get("link") ?? "");
    if (target === undefined) return undefined;
    const base = options.link?.base;
    seen.add(`${base}`);
    const url = URL.canParse(target, `${base}`) && new URL(target, base);
    if (!url || !isHttp(url) || seen.has(url.href)) {
      rejectPage(page, "a link to a new page", []);
    }
    return { ...options, link: { target: url.href } };
  };
}

/** Sends a request to the page that a link named. Another origin gets no credentials, as after a redirect. */
export function followLink(request: Draft): void {
  const { link } = request.options as PageInput;
  if (!link) return;
  if (link.target) request.url = new URL(link.target);
  link.base = request.url;
}

/** The items of every page. A page is fetched only when its first item is asked for. */
export async function* paginate<Item, Options extends Input | undefined>(
  fetchPage: (options: Options) => Call<unknown, unknown>,
  first: Options,
  itemsPath: Path,
  pager: Pager,
): AsyncGenerator<Item, void, undefined> {
  let options: PageInput | undefined = { ...first, link: {} };
  while (options) {
    const page = await fetchPage(options as Options).result();
    if (!page.ok) throw page.error;
    const items = valueAt(page.data, itemsPath) ?? [];
    if (!Array.isArray(items)) rejectPage(page, "an array", itemsPath);
    for (const item of items) {
      options.signal?.throwIfAborted();
      yield item as Item;
    }
    options = pager(options, page, items.length);
  }
}
