import type { RootContent } from "mdast";
import { blocksOf } from "./blocks.js";
import { isOpenApiFence, readFence } from "./fences/fence.js";
import type { Fragment } from "./fragment.js";
import { readListForm } from "./lists/endpoint.js";
import { isTitle, type Page } from "./page.js";
import {
  isReferenceLine,
  requestLineOf,
  type RequestLine,
} from "./request-line.js";

/** A file such as `llms-full.txt` holds many pages. Fern's begin with a title and a request line. */
function* splitAtEndpoints(page: Page): Generator<RootContent[]> {
  const part: RootContent[] = [];
  for (const block of blocksOf(page.text)) {
    if (isTitle(part.at(-1)) && requestLineOf(page, block))
      yield part.splice(0, part.length - 1);
    part.push(block);
  }
  yield part;
}

/** Where the endpoint that begins at `start` ends. Its description, before the reference line, may hold titles. */
function endOf(page: Page, blocks: RootContent[], start: number): number {
  const reference = blocks.findIndex((block) => isReferenceLine(page, block));
  const end = blocks.findIndex(
    (block, index) => index > Math.max(start, reference) && isTitle(block),
  );
  return end === -1 ? blocks.length : end;
}

function readPart(page: Page, blocks: RootContent[]): Fragment[] {
  const readFences = (among: RootContent[], line?: RequestLine): Fragment[] =>
    among
      .filter(isOpenApiFence)
      .flatMap((fence) => readFence(page, fence, line, blocks) ?? []);
  const start = blocks.findIndex((block) => requestLineOf(page, block));
  const line = blocks[start] && requestLineOf(page, blocks[start]);
  if (!line) return readFences(blocks);

  const end = endOf(page, blocks, start);
  const [before, own] = [blocks.slice(0, start), blocks.slice(start, end)];
  return [
    ...readFences(before),
    ...(own.some(isOpenApiFence)
      ? readFences(own, line)
      : readListForm(page, before.findLast(isTitle), line, own)),
    ...readFences(blocks.slice(end)),
  ];
}

/** What a page says of each endpoint, in whichever form it is written. */
export function readEndpoints(page: Page): Fragment[] {
  // One part at a time, so that only its tree is in memory.
  const fragments = Array.from(splitAtEndpoints(page), (blocks) =>
    readPart(page, blocks),
  ).flat();
  if (fragments.length === 0 && page.diagnostics.length === 0) {
    page.warn(
      0,
      "no-endpoint",
      "The page has no line such as `GET https://…` under its title, and no code fence with OpenAPI.",
      /^\s*<(!doctype|html)/i.test(page.text)
        ? "This is HTML. Most documentation sites serve Markdown at the page's URL with `.md` added."
        : "Name the Markdown of an endpoint's reference page. A file that is OpenAPI already needs no import.",
    );
  }
  return fragments;
}
