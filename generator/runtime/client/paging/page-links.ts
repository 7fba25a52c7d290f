// Paging by the URL of the next page, from the `Link` header or from the body.
import { headerParameters } from "../../wire/header-values.js";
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

/** One link of a `Link` header (RFC 8288): its target, then its parameters, up to a comma outside quotes. */
const LINK = /<([^<>]*)>((?:"(?:[^"\\]|\\.)*"?|[^",<])*)/g;

interface Link {
  readonly target: string;
  readonly parameters: Map<string, string>;
}

function linksIn(header: string): Link[] {
  return [...header.matchAll(LINK)].map(([, target, parameters]) => ({
    target: target!,
    parameters: headerParameters(parameters!),
  }));
}

/** A link with an `anchor` leads on from another resource, or from a part of this one. */
function isNext({ parameters }: Link): boolean {
  const relations = parameters.get("rel")?.toLowerCase().split(/\s+/) ?? [];
  return relations.includes("next") && !parameters.get("anchor");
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
      const { base, answeredAt } = page.options.link ?? {};
      const isSamePage = target === "" || target.startsWith("#");
      const url = resolveLocation(target, isSamePage ? base : answeredAt);
      return (
        url?.href ?? rejectPage(page.answer, "an HTTP URL for the next page")
      );
    },
  };
}

export function byLink(layout: PageLayout): Pager {
  return byTarget(
    layout,
    ({ result }) =>
      linksIn(result.headers.get("link") ?? "").find(isNext)?.target,
  );
}

export function byUrl(rule: PageLayout & { readonly next: Path }): Pager {
  return byTarget(rule, (page) => {
    const target = pagingValue(page, rule.next) || undefined;
    if (target === undefined || typeof target === "string") return target;
    return rejectPage(page.answer, "a URL", rule.next);
  });
}

/** Sends a request to the page that a URL named. Another origin gets no credentials, as after a redirect. */
export function followLink(request: Draft): void {
  const { link } = request.options as PageInput;
  if (!link) return;
  if (link.target) request.url = new URL(link.target);
  link.base = request.url;
  const { send } = request;
  request.send = async (hop, attempt) => {
    const reply = await send(hop, attempt);
    // A browser follows redirects itself.
    const { redirected, url } = reply.response;
    link.answeredAt = redirected ? new URL(url) : hop.url;
    return reply;
  };
}
