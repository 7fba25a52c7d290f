import type { RootContent } from "mdast";
import { toString } from "mdast-util-to-string";
import { isJson } from "../../../spec/lower/media-types.js";
import { camelCase } from "../../../text/words.js";
import { fieldsOf, type Fields } from "../fragment.js";
import { freeName } from "../names.js";
import type { Page } from "../page.js";
import { jsonValueOf } from "./bullets.js";

function jsonContentOf(body: unknown): Fields | undefined {
  const contents = Object.entries(fieldsOf(fieldsOf(body).content));
  return contents.find(([type]) => isJson(type))?.[1] as Fields | undefined;
}

/**
 * Adds each example to the JSON of the request or of the first success. For other media types, Fern shows
 * placeholders that no server sends or takes.
 */
export function addExamples(
  page: Page,
  blocks: readonly RootContent[],
  requestBody: Fields | undefined,
  responses: Fields,
): void {
  const success = Object.keys(responses).find((status) => status[0] === "2");
  let [title, label] = ["", ""];
  for (const block of blocks) {
    if (block.type === "heading") [title, label] = [toString(block), ""];
    if (block.type === "paragraph") label = toString(block);
    if (block.type !== "code" || block.lang !== "json") continue;

    const [known, status = success] =
      /^(?:Request|Response(?: \(?(\d{3})\)?)?)$/.exec(label) ?? [];
    const value = jsonValueOf(block.value);
    if (!known || value === undefined) {
      page.skip(block, "This example");
      continue;
    }
    const body = label === "Request" ? requestBody : responses[status ?? ""];
    const content = jsonContentOf(body);
    if (!content) continue;
    const examples = new Map(Object.entries(fieldsOf(content.examples)));
    const example = title ? { summary: title, value } : { value };
    const name = freeName([camelCase(title) || "example"], examples);
    examples.set(name, page.mark(example, block));
    content.examples = Object.fromEntries(examples);
  }
}
