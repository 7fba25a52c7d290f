import type { RootContent } from "mdast";
import type { Page } from "./page.js";

/** The paragraph under the title of a Fern page: `POST https://…`, and perhaps a `Content-Type`. */
export interface RequestLine {
  readonly method: string;
  /** Absent for a webhook. */
  readonly url: string | undefined;
  readonly contentType: string | undefined;
}

const REQUEST_LINE =
  /^(GET|PUT|POST|DELETE|OPTIONS|HEAD|PATCH|TRACE)(?:[^\S\n]+((?:https?:\/)?\/\S*))?(?:\s+Content-Type:\s*(.+))?$/;

/** Fern escapes the braces of a variable in a server's URL. */
export function withBraces(url: string): string {
  return url.replace(/%7B([\w-]+)%7D/gi, "{$1}");
}

export function requestLineOf(
  page: Page,
  block: RootContent,
): RequestLine | undefined {
  if (block.type !== "paragraph") return undefined;
  const [, method, url, contentType] =
    REQUEST_LINE.exec(page.markdownOf([block])) ?? [];
  if (!method) return undefined;
  return {
    method: method.toLowerCase(),
    url: url && withBraces(url),
    contentType,
  };
}

/** The line that ends the description of a Fern page, and gives the page's own URL. */
export function isReferenceLine(page: Page, block: RootContent): boolean {
  return (
    block.type === "paragraph" &&
    /^Reference:\s\S+$/.test(page.markdownOf([block]))
  );
}
