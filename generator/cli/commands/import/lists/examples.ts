import type { Code, RootContent } from "mdast";
import { toString } from "mdast-util-to-string";
import { camelCase } from "../../../../support/words.js";
import { fieldsOf, type Fields } from "../fragment.js";
import { freeName } from "../names.js";
import type { Page } from "../page.js";
import { jsonValueOf } from "./bullets.js";
import { isJsonType } from "../../../../runtime/wire/media-types.js";

function jsonContentOf(body: unknown): Fields | undefined {
  const contents = Object.entries(fieldsOf(fieldsOf(body).content));
  return contents.find(([type]) => isJsonType(type))?.[1] as Fields | undefined;
}

/** A block of JSON, with the heading and the label above it. */
interface Example {
  readonly block: Code;
  readonly title: string;
  readonly label: string;
}

const LABEL = /^(?:Request|Response(?: \(?(\d{3})\)?)?)$/;

function examplesIn(blocks: readonly RootContent[]): Example[] {
  let [title, label] = ["", ""];
  return blocks.flatMap((block) => {
    if (block.type === "heading") [title, label] = [toString(block), ""];
    if (block.type === "paragraph") label = toString(block);
    const isJsonBlock = block.type === "code" && block.lang === "json";
    return isJsonBlock ? [{ block, title, label }] : [];
  });
}

/** Whether a section has the form of Fern's examples: code under labels in bold, and no list. */
export function holdsExamples(blocks: readonly RootContent[]): boolean {
  const isLabel = (block: RootContent): boolean =>
    block.type === "paragraph" && block.children[0]?.type === "strong";
  return (
    blocks.some(isLabel) &&
    blocks.every((one) => isLabel(one) || /^(heading|code)$/.test(one.type))
  );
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
  const all = examplesIn(blocks);
  const shown = [requestBody, responses[success ?? ""]].filter(
    (body) => fieldsOf(body).content,
  );
  /** Under translated labels, a request still comes before its response. */
  const bodyByPlace = (example: Example): unknown => {
    const group = all.filter(({ title }) => title === example.title);
    const isTelling =
      group.length === shown.length &&
      !group.some(({ label }) => LABEL.test(label));
    return isTelling ? shown[group.indexOf(example)] : undefined;
  };
  for (const example of all) {
    const { block, title, label } = example;
    const [known, status = success] = LABEL.exec(label) ?? [];
    const named = label === "Request" ? requestBody : responses[status ?? ""];
    const body = known ? named : bodyByPlace(example);
    const value = jsonValueOf(block.value);
    if (!(known || body) || value === undefined) {
      page.skip(block, "This example");
      continue;
    }
    const content = jsonContentOf(body);
    if (!content) continue;
    const examples = new Map(Object.entries(fieldsOf(content.examples)));
    const name = freeName([camelCase(title) || "example"], examples);
    const entry = title ? { summary: title, value } : { value };
    examples.set(name, page.mark(entry, block));
    content.examples = Object.fromEntries(examples);
  }
}
