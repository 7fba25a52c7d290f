// ts-morph's writer scans what it writes for strings, patterns and comments, and misreads some. It takes `"a\\"`
// for a string that never ends, and a later `"/*"` for a comment, which it then closes with a stray `*/`.
// The golden case `misread-text` holds such texts. So the writer is given placeholders in their place.

/** What may begin a string, a pattern, a comment or a further line, or would pass for a placeholder. */
const MAY_BE_MISREAD = /["'`/\n]|__text/;

/** An identifier, so that the file with its placeholders still parses. */
const PLACEHOLDER = /__text(\d+)_/g;

/** Hides from the writer each text that it may misread, and puts it back afterwards. */
export class MisreadText {
  private readonly texts: string[] = [];

  /** A copy of a structure, with placeholders. */
  hide<T>(structure: T): T {
    if (typeof structure === "string") return this.hideCode(structure) as T;
    if (typeof structure !== "object" || structure === null) return structure;
    if (Array.isArray(structure))
      return structure.map((item) => this.hide(item)) as T;
    const copy: Record<string, unknown> = { ...(structure as object) };
    for (const key in copy) {
      const member = copy[key];
      copy[key] =
        key === "docs" && Array.isArray(member)
          ? member.map((doc: string) => this.hideLines(doc))
          : this.hide(member);
    }
    return copy as T;
  }

  /** Puts the texts back, each indented as the line that it begins on. */
  restore(printed: string): string {
    return printed.replace(PLACEHOLDER, (_, index: string, offset: number) => {
      const text = this.texts[Number(index)]!;
      if (!text.includes("\n")) return text;
      const indent = /^ */.exec(
        printed.slice(printed.lastIndexOf("\n", offset) + 1, offset),
      )![0];
      return indent === "" ? text : text.replace(/\n(?!\n)/g, `\n${indent}`);
    });
  }

  private hideCode(text: string): string {
    if (!MAY_BE_MISREAD.test(text)) return text;
    // A last line break is left for the writer, which indents after it.
    return text.endsWith("\n")
      ? `${this.placeholder(text.slice(0, -1))}\n`
      : this.placeholder(text);
  }

  /** The writer must see the lines of a doc comment, to begin each with a star. */
  private hideLines(doc: string): string {
    return doc.replace(/[^\n]+/g, (line) => this.placeholder(line));
  }

  private placeholder(text: string): string {
    return `__text${this.texts.push(text) - 1}_`;
  }
}
