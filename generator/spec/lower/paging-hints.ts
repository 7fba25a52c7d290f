// Paging extensions, put into the words of the `pagination` option.
import type { PagingHint } from "../../model/api.js";
import type { SpecNode } from "../load/node.js";
import type { Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";

/** `$response.meta.next` gives `meta.next`, and `$.data[-1].id` gives `data.-1.id`. */
function dottedPath(expression: SpecNode): string | undefined {
  return expression.text
    ?.replace(/\[(?:-1:?|\(@\.length ?- ?1\))\]/g, ".-1")
    .replace(/\[(["'])(.*?)\1\]/g, ".$2")
    .replace(/\[\*\]$/, "")
    .replace(/^\$(?:request|response)?\.?/, "");
}

/** Fern writes pages and offsets alike, as `offset`. It counts items where there is a `step`. */
function fernCounting(parameter = "", hasStep: boolean): "page" | "offset" {
  if (/offset|skip/i.test(parameter)) return "offset";
  return hasStep && !/page/i.test(parameter) ? "offset" : "page";
}

function fernRule(node: SpecNode): object {
  const path = (key: string): string | undefined => dottedPath(node.get(key));
  const list = { items: path("results"), hasMore: path("has-next-page") };
  const [cursor, offset] = [path("cursor"), path("offset")];
  if (cursor !== undefined) {
    return {
      style: "cursor",
      parameter: cursor,
      next: path("next_cursor"),
      ...list,
    };
  }
  if (offset !== undefined) {
    const style = fernCounting(offset, node.get("step").exists);
    return { style, parameter: offset, ...list };
  }
  const next = path("next_uri") ?? path("next_path");
  return { style: next && "url", next, ...list };
}

function speakeasyRule(node: SpecNode): object {
  const output = (key: string): string | undefined =>
    dottedPath(node.get("outputs").get(key));
  const items = output("results");
  if (node.get("type").text === "url") {
    return { style: "url", next: output("nextUrl"), items };
  }
  const input = node
    .get("inputs")
    .items()
    .find((one) => /^(?:cursor|page|offset)$/.test(one.get("type").text ?? ""));
  return {
    style: input?.get("type").text,
    parameter: input?.get("name").text,
    in: input?.get("in").text === "requestBody" ? "body" : undefined,
    next: output("nextCursor"),
    pageCount: output("numPages"),
    items,
  };
}

export function lowerPagingHints(
  { operation }: Endpoint,
  { spec }: Context,
): PagingHint[] {
  const hint = (
    extension: string,
    ruleOf: (node: SpecNode) => unknown,
  ): PagingHint[] => {
    const at = operation.get(extension);
    return at.value === undefined || at.value === null
      ? []
      : [{ extension, rule: at.value === false ? false : ruleOf(at), at }];
  };
  return [
    ...hint("x-pagination", ({ value }) => value),
    // `true` stands for the rule at the top of the document.
    ...hint("x-fern-pagination", (node) =>
      fernRule(node.value === true ? spec.root.get(node.key) : node),
    ),
    ...hint("x-speakeasy-pagination", speakeasyRule),
  ];
}
