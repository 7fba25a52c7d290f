import type { ImportSymbol } from "./symbols.js";

/** What a file was printed from. */
export interface Origin {
  /** A hash of its excerpt of the plan. Absent for a file that may have read any of the plan. */
  readonly key?: string;
  /** What it imports of the runtime. */
  readonly runtime: readonly ImportSymbol[];
}

/** What earlier runs of this same code have made. */
export interface Memory {
  /** A file as the last run printed it, if that had the same key. */
  printed(
    name: string,
    key: string,
  ): { readonly text: string; readonly origin: Origin } | undefined;
  /** The result of work that `inputs` decide. */
  once<T>(inputs: readonly string[], work: () => Promise<T>): Promise<T>;
}
