import type { RootContent } from "mdast";
import { quoted } from "../../../../support/diagnostics/printable.js";
import { sectionsOf, type Page, type Section } from "../page.js";
import { isReferenceLine } from "../request-line.js";
import { isCredential, isServer } from "./access.js";
import { bulletsOf, type Bullet } from "./bullets.js";
import { holdsExamples } from "./examples.js";
import { headingOf } from "./types.js";

/** The parts of an endpoint's text, sorted by what they describe. */
export interface Outline {
  description: string | undefined;
  /** The page's own URL. */
  reference: string | undefined;
  readonly servers: Bullet[];
  readonly authentication: Bullet[];
  readonly request: Section[];
  /** Whether the headings of the request are in another language than Fern's. */
  isTranslated: boolean;
  readonly responses: Section[];
  readonly types: Section[];
  readonly examples: RootContent[];
}

type Topic = Exclude<
  keyof Outline,
  "description" | "reference" | "isTranslated"
>;

const TOPICS = new Map<string, Topic>([
  ["servers", "servers"],
  ["authentication", "authentication"],
  ["request", "request"],
  ["response", "responses"],
  ["responses", "responses"],
  ["errors", "responses"],
  ["types", "types"],
  ["examples", "examples"],
]);

export const STATUS = /^([1-5](?:\d\d|XX))\b\s*(.*)/;
export const MEDIA_TYPE = /\(([\w.+-]+\/[^)]+)\)$/;

/** Fern leaves its headings in English. Where a site translates them, what stands under one tells the topic. */
function topicByContent(
  page: Page,
  { blocks }: Section,
  endpointText: string,
): Topic | undefined {
  if (holdsExamples(blocks)) return "examples";
  const { lead, sections } = sectionsOf(blocks, 3);
  const headings = sections.map((section) => headingOf(page, section));
  const [first] = headings;
  if (first === undefined) {
    const [bullet] = bulletsOf(page, lead);
    if (bullet && isServer(bullet)) return "servers";
    return bullet && isCredential(bullet) ? "authentication" : undefined;
  }
  if (headings.every((text) => STATUS.test(text))) return "responses";
  const isUsedAsType = (name: string): boolean =>
    ["(", "of ", "to "].some((start) =>
      endpointText.includes(`${start}${name},`),
    );
  if (headings.some(isUsedAsType)) return "types";
  const hasFields = sections.some((section) =>
    section.blocks.some(({ type }) => type === "list"),
  );
  return hasFields ? "request" : undefined;
}

/** The description may have headings of its own, so it ends at the line `Reference: URL` where there is one. */
function splitDescription(
  page: Page,
  blocks: readonly RootContent[],
): Pick<Outline, "description" | "reference"> & { rest: RootContent[] } {
  const leadLength = sectionsOf(blocks, 2).lead.length;
  const labelled = blocks.findIndex((block) => isReferenceLine(page, block));
  const end = labelled === -1 ? leadLength : labelled + 1;
  const reference = /^[^:：]{1,20}[:：]\s*<?(https?:[^\s>]+)>?$/.exec(
    page.markdownOf(blocks.slice(0, end).slice(-1)),
  )?.[1];
  const description = page.markdownOf(
    blocks.slice(0, reference ? end - 1 : end),
  );
  return {
    description: description || undefined,
    reference,
    rest: blocks.slice(end),
  };
}

/** `blocks` are those after the request line. */
export function outlineOf(page: Page, blocks: readonly RootContent[]): Outline {
  const { rest, ...head } = splitDescription(page, blocks);
  const outline: Outline = {
    ...head,
    servers: [],
    authentication: [],
    request: [],
    isTranslated: false,
    responses: [],
    types: [],
    examples: [],
  };
  const { lead, sections } = sectionsOf(rest, 2);
  if (lead[0]) page.skip(lead[0], "This text");
  for (const section of sections) {
    const heading = headingOf(page, section);
    const named = TOPICS.get(heading.toLowerCase());
    const topic =
      named ?? topicByContent(page, section, page.markdownOf(blocks));
    if (topic === undefined) {
      page.skip(section.heading, `The section ${quoted(heading)}`);
    } else if (topic === "examples") {
      outline.examples.push(...section.blocks);
    } else if (topic === "servers" || topic === "authentication") {
      const stray = section.blocks.find(({ type }) => type !== "list");
      if (stray) page.skip(stray, "This text");
      outline[topic].push(...bulletsOf(page, section.blocks));
    } else {
      const inner = sectionsOf(section.blocks, 3);
      if (inner.lead[0]) page.skip(inner.lead[0], "This text");
      outline[topic].push(...inner.sections);
      if (topic === "request")
        outline.isTranslated =
          !named ||
          inner.sections.some((one) => /\P{ASCII}/u.test(headingOf(page, one)));
    }
  }
  return outline;
}
