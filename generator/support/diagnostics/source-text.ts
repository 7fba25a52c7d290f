import { createRequire } from "node:module";
import { printable } from "./printable.js";

const LINES_ABOVE = 2;
const LINES_BELOW = 1;
/** A minified file is one line of megabytes, so a frame shows only this many columns. */
const FRAME_WIDTH = 100;

const require = createRequire(import.meta.url);

export interface Position {
  readonly line: number;
  readonly column: number;
  readonly frame: string;
}

/** Turns offsets in a text into lines, columns and code frames, at a cost that does not grow with the text. */
export class SourceText {
  readonly #text: string;
  readonly #lineStarts = [0];

  constructor(text: string) {
    this.#text = text;
    let end = -1;
    while ((end = text.indexOf("\n", end + 1)) !== -1) {
      this.#lineStarts.push(end + 1);
    }
  }

  positionOf(offset: number): Position {
    const row = this.#rowOf(offset);
    const indent = offset - this.#lineStarts[row]!;
    return {
      line: row + 1,
      column: indent + 1,
      frame: this.#frame(row, indent),
    };
  }

  #rowOf(offset: number): number {
    let [low, high] = [0, this.#lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#lineStarts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The library gets only the part that is shown, since it splits all of its text for each frame. */
  #frame(marked: number, indent: number): string {
    const from = indent < FRAME_WIDTH * 0.8 ? 0 : indent - FRAME_WIDTH / 2;
    const shown = (line: string, to: number): string =>
      (from > 0 && line !== "" ? "…" : "") +
      printable(line.slice(from, to).replaceAll("\t", " "));
    const first = Math.max(0, marked - LINES_ABOVE);
    const lines = this.#lineStarts
      .slice(first, marked + LINES_BELOW + 1)
      .map((_, index) => {
        const line = this.#line(first + index);
        const cut = line.length > from + FRAME_WIDTH ? "…" : "";
        return (shown(line, from + FRAME_WIDTH) + cut).trimEnd();
      });
    const start = {
      line: marked + 1,
      column: shown(this.#line(marked), indent).length + 1,
    };
    const options = { startLine: first + 1, linesAbove: LINES_ABOVE };
    // Loaded on demand: a run without faults needs no frame.
    const { codeFrameColumns } =
      require("@babel/code-frame") as typeof import("@babel/code-frame");
    return codeFrameColumns(lines.join("\n"), { start }, options);
  }

  #line(row: number): string {
    const next = this.#lineStarts[row + 1];
    return this.#text.slice(this.#lineStarts[row], next && next - 1);
  }
}
