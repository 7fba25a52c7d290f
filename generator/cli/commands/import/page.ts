import type { Heading, Nodes, RootContent } from "mdast";
import type {
  Code,
  Diagnostic,
} from "../../../support/diagnostics/diagnostic.js";
import { SourceText } from "../../../support/diagnostics/source-text.js";

/** A heading, and the blocks up to the next heading of its depth. */
export interface Section {
  readonly heading: Heading;
  readonly blocks: readonly RootContent[];
}

/** Cuts blocks at each heading of a depth. `lead` is what comes before the first. */
export function sectionsOf(
  blocks: readonly RootContent[],
  depth: Heading["depth"],
): { lead: RootContent[]; sections: Section[] } {
  const lead: RootContent[] = [];
  const sections: Section[] = [];
  let current = lead;
  for (const block of blocks) {
    if (block.type === "heading" && block.depth === depth) {
      current = [];
      sections.push({ heading: block, blocks: current });
    } else {
      current.push(block);
    }
  }
  return { lead, sections };
}

export function isTitle(block: RootContent | undefined): boolean {
  return block?.type === "heading" && block.depth === 1;
}

export function startOf(node: Nodes): number {
  return node.position!.start.offset!;
}

const LINE_MARKER = /^[ \u00a0]*(?:#+|[-*+])[ \u00a0]/gm;

/** A Markdown file, and the warnings about it. */
export class Page {
  readonly file: string;
  readonly text: string;
  readonly diagnostics: Diagnostic[] = [];
  readonly #source: SourceText;
  readonly #offsets = new WeakMap<object, number>();

  constructor(file: string, text: string) {
    this.file = file;
    // Text from a browser may have no-break spaces, which Markdown does not take around a marker.
    this.text = text.replace(LINE_MARKER, (marker) =>
      marker.replaceAll("\u00a0", " "),
    );
    this.#source = new SourceText(text);
  }

  /** The Markdown of neighbouring nodes, as it is written. */
  markdownOf(nodes: readonly Nodes[]): string {
    const [first, last] = [nodes[0], nodes.at(-1)];
    if (!first || !last) return "";
    return this.text.slice(startOf(first), last.position!.end.offset).trim();
  }

  /** Notes where a part of the spec was read, so that a later fault in it has a line. */
  mark<Value extends object>(value: Value, at: Nodes | number): Value {
    this.#offsets.set(value, typeof at === "number" ? at : startOf(at));
    return value;
  }

  offsetOf(value: unknown): number | undefined {
    return this.#offsets.get(value as object);
  }

  warn(at: Nodes | number, code: Code, message: string, mend: string): void {
    const offset = typeof at === "number" ? at : startOf(at);
    const position = this.#source.positionOf(offset);
    const { file } = this;
    this.diagnostics.push({
      severity: "warning",
      code,
      message,
      mend,
      file,
      ...position,
    });
  }

  /** Warns of text that leaves no trace in the spec. `what` begins a sentence. */
  skip(at: Nodes | number, what: string): void {
    this.warn(
      at,
      "unread-text",
      `${what} cannot be read, and is left out.`,
      "Add what it says to the spec by hand.",
    );
  }
}
