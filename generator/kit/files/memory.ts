import type { ImportSymbol } from "./symbols.js";

/** Has something declared in a module that several files share, and gives its name. */
export type Declare = (...request: string[]) => string;

/** What a file was printed from. */
export interface Origin {
  /** A hash of its excerpt of the plan, and of the answers to `asked`. Absent for a file that may have read any of the plan. */
  readonly key?: string;
  /** The names of which it asked whether they are taken. */
  readonly asked?: readonly string[];
  /** What it had declared elsewhere, in order, with the names that it got. */
  readonly declared?: readonly [request: string[], name: string][];
  /** What it imports of the runtime. */
  readonly runtime: readonly ImportSymbol[];
}

/** What earlier runs of this same code have made. */
export interface Memory {
  /** A file as the last run printed it. */
  printed(
    name: string,
  ): { readonly text: string; readonly origin?: Origin } | undefined;
  /** The result of work that `inputs` decide, if it was kept. */
  recall<T>(inputs: readonly string[]): T | undefined;
  keep<T>(inputs: readonly string[], result: T): T;
}
