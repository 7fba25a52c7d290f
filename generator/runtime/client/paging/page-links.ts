// Paging by the URL of the next page, from the `Link` header or from the body.
import type { Draft } from "../operation.js";
import {
  pagingValue,
  rejectPage,
  type Page,
  type PageInput,
  type PageLayout,
  type Pager,
  type Path,
} from "./pages.js";
import { resolveLocation } from "../transport/transport.js";

/** One link of a `Link` header: its target, then its parameters. */
const LINK = /<([^<>]*)>((?:"[^"]*"|[^",<])*)/g;
const LINK_PARAMETER = /;\s*([^\s=;]+)\s*=\s*("[^"]*"|[^\s;]*)/g;

function nextLink(header: string): string | undefined {
  for (const [, target, parameters = ""] of header.matchAll(LINK)) {
    for (const [, name = "", value = ""] of parameters.matchAll(
      LINK_PARAMETER,
    )) {
      const relations = value.toLowerCase().split(/["\s]+/);
      if (name.toLowerCase() === "rel" && relations.includes("next"))
        return target;
    }
  }
  return undefined;
}

function byTarget(
  layout: PageLayout,
  targetOf: (page: Page) => string | undefined,
): Pager {
  return {
    ...layout,
    optionsAt: (options, url) => ({ ...options, link: { target: `${url}` } }),
    positionOf: ({ options }) => options.link?.base?.href,
    next(page) {
      const target = targetOf(page);
      if (target === undefined) return undefined;
      const url = resolveLocation(target, page.options.link?.base);
      return (
        url?.href ?? rejectPage(page.result, "an HTTP URL for the next page")
      );
    },
  };
}

export function byLink(layout: PageLayout): Pager {
  return byTarget(layout, ({ result }) =>
    nextLink(result.headers.get("link") ?? ""),
  );
}

export function byUrl(rule: PageLayout & { readonly next: Path }): Pager {
  return byTarget(rule, (page) => {
    const target = pagingValue(page, rule.next) || undefined;
    if (target === undefined || typeof target === "string") return target;
    return rejectPage(page.result, "a URL", rule.next);
  });
}

/** Sends a request to the page that a URL named. Another origin gets no credentials, as after a redirect. */
export function followLink(request: Draft): void {
  const { link } = request.options as PageInput;
  if (!link) return;
  if (link.target) request.url = new URL(link.target);
  link.base = request.url;
}
