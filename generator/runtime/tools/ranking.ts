// BM25 over a tool's fields, with a preference for the tool whose title says little that was not asked for.
import { synonymsOf, termsOf } from "./terms.js";
import type { Tool } from "./types.js";

/** BM25's k1: how soon further occurrences of a term stop counting. */
const SATURATION = 1.2;

const WEIGHTS = { title: 3, name: 1.5, path: 1, description: 0.3 };

/** How well a synonym matches, and a word that begins with the term, as `repository` does with `repo`. */
const SYNONYM_MATCH = 0.6;
const PREFIX_MATCH = 0.8;
const MIN_PREFIX_LENGTH = 3;

/** The share of its score that a tool keeps when no word of its title was asked for. */
const UNCOVERED_SHARE = 0.4;

interface Entry {
  readonly tool: Tool;
  readonly title: readonly string[];
  /** The weight of each term, over all fields. */
  readonly weights: ReadonlyMap<string, number>;
}

function entryOf(tool: Tool): Entry {
  const { title, name, description, operation } = tool;
  const path = [operation?.path, ...(operation?.tags ?? [])].join(" ");
  const fields = { title, name, path, description };
  const weights = new Map<string, number>();
  for (const [field, text] of Object.entries(fields)) {
    const weight = WEIGHTS[field as keyof typeof fields];
    for (const term of new Set(termsOf(text)))
      weights.set(term, (weights.get(term) ?? 0) + weight);
  }
  return { tool, title: termsOf(title), weights };
}

export class ToolIndex {
  private readonly entries: readonly Entry[];
  /** In how many tools each term occurs. */
  private readonly counts = new Map<string, number>();

  constructor(tools: readonly Tool[]) {
    this.entries = tools.map(entryOf);
    for (const { weights } of this.entries) {
      for (const term of weights.keys())
        this.counts.set(term, (this.counts.get(term) ?? 0) + 1);
    }
  }

  /** The tools that have any word of the query, the best first. */
  search(query: string): Tool[] {
    const words = [...new Set(termsOf(query))].map((term) =>
      this.matchesOf(term),
    );
    return this.entries
      .map((entry) => ({
        tool: entry.tool,
        score:
          entry.tool.name === query
            ? Number.MAX_VALUE
            : this.score(entry, words),
      }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ tool }) => tool);
  }

  /** The terms of the index that stand for a word of the query, and how well. */
  private matchesOf(word: string): Map<string, number> {
    const matches = new Map<string, number>();
    for (const term of synonymsOf(word)) matches.set(term, SYNONYM_MATCH);
    if (word.length >= MIN_PREFIX_LENGTH) {
      for (const term of this.counts.keys()) {
        if (term.startsWith(word)) matches.set(term, PREFIX_MATCH);
      }
    }
    return matches.set(word, 1);
  }

  private rarity(term: string): number {
    const count = this.counts.get(term) ?? 0;
    return Math.log(1 + (this.entries.length - count + 0.5) / (count + 0.5));
  }

  private score(
    { title, weights }: Entry,
    words: readonly ReadonlyMap<string, number>[],
  ): number {
    let total = 0;
    for (const matches of words) {
      let best = 0;
      for (const [term, quality] of matches) {
        const weight = weights.get(term);
        if (weight === undefined) continue;
        const strength = weight / (weight + SATURATION);
        best = Math.max(best, quality * this.rarity(term) * strength);
      }
      total += best;
    }
    const asked = title.filter((term) => words.some((one) => one.has(term)));
    const coverage = asked.length / Math.max(title.length, 1);
    return total * (UNCOVERED_SHARE + (1 - UNCOVERED_SHARE) * coverage);
  }
}
