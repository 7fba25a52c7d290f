import type { Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

/** The parser's time grows with the square of its text, and its memory is hundreds of times the text's. */
const WINDOW_LENGTH = 16_384;

function moveOffsets(node: Nodes, distance: number): void {
  const { start, end } = node.position!;
  node.position = {
    start: { ...start, offset: start.offset! + distance },
    end: { ...end, offset: end.offset! + distance },
  };
  if ("children" in node)
    for (const child of node.children) moveOffsets(child, distance);
}

/** The top-level blocks of a text, parsed a window at a time. Of their positions, only offsets count from the text's start. */
export function* blocksOf(
  text: string,
  windowLength = WINDOW_LENGTH,
): Generator<RootContent> {
  let [start, length] = [0, windowLength];
  while (start < text.length) {
    const end = text.indexOf("\n", start + length) + 1 || text.length;
    const blocks = fromMarkdown(text.slice(start, end)).children;
    for (const block of blocks) moveOffsets(block, start);
    // The last block may go on beyond the window, so the next window begins with its line.
    const open = end < text.length ? blocks.pop() : undefined;
    if (open && blocks.length === 0) {
      length *= 2;
      continue;
    }
    yield* blocks;
    start = open ? lineStartOf(open, text) : end;
    length = windowLength;
  }
}

function lineStartOf({ position }: RootContent, text: string): number {
  let offset = position!.start.offset!;
  while (/[ \t]/.test(text[offset - 1]!)) offset--;
  return offset;
}
