/** What may begin a string, a pattern or a comment, or a further line. */
const DELICATE = /["'`/\n]/;

const PLACEHOLDER = /\0(\d+)\0/g;

/**
 * Carries text past ts-morph's writer. That scans each character for strings and comments, which is slow, and
 * misjudges some, such as one that ends in a backslash: it then closes a comment that is not there.
 */
export class Verbatim {
  private readonly texts: string[] = [];

  /** A structure with a placeholder for each delicate text in it. */
  shield<T>(structure: T): T {
    if (typeof structure === "string") return this.placeholder(structure) as T;
    if (typeof structure !== "object" || structure === null) return structure;
    if (Array.isArray(structure))
      return structure.map((item) => this.shield(item)) as T;
    const copy = { ...structure };
    for (const key in copy) copy[key] = this.shield(copy[key]);
    return copy;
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

  private placeholder(text: string): string {
    if (!DELICATE.test(text)) return text;
    // The line break that ends a doc comment is left for the writer, which indents after it.
    const end = text.endsWith("\n") ? "\n" : "";
    return `\0${this.texts.push(end ? text.slice(0, -1) : text) - 1}\0${end}`;
  }
}
