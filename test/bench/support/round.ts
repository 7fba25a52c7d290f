import { generate, type Generation, type Tool } from "./tools.js";

export type Unit = "s" | "ms" | "µs" | "MB" | "kB" | "lines";

/** One run's figures for one line of the table, in seconds, bytes or lines. */
export interface Reading {
  readonly measure: string;
  readonly unit: Unit;
  readonly ours: number;
  /** The ratio is to the lowest of these. */
  readonly against: Readonly<Record<string, number>>;
  /** Shown, with no part in the ratio. */
  readonly beside?: Readonly<Record<string, number>>;
  /** The most that the ratio, or our own figure, may be. `goal` is what we hope for beyond that. */
  readonly target?: (
    { readonly ratio: number } | { readonly budget: number }
  ) & { readonly goal?: number };
}

export interface Row {
  readonly name: string;
  /** The number of runs where the command line gives none. */
  readonly runs?: number;
  readonly isDeterministic?: boolean;
  measure(round: Round): Promise<Reading[]>;
}

/** One run of every row. Rows that need the same generation share it. */
export class Round {
  private readonly generations = new Map<string, Generation>();

  async generation(tool: Tool, spec: string): Promise<Generation> {
    const key = `${tool.name} ${spec}`;
    const generation =
      this.generations.get(key) ?? (await generate(tool, spec));
    this.generations.set(key, generation);
    return generation;
  }
}
