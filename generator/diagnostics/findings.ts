import type { Location } from "../model/location.js";
import { byText } from "../text/words.js";
import { CODES } from "./codes.js";
import type { Diagnostic, Fault, Report } from "./diagnostic.js";

export type Place = Pick<
  Diagnostic,
  "file" | "line" | "column" | "pointer" | "frame"
>;

function byPlace(a: Diagnostic, b: Diagnostic): number {
  return (
    byText(a.file, b.file) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    byText(a.code, b.code)
  );
}

/** The faults of one run. */
export class Findings {
  readonly #faults: Fault[] = [];

  readonly report: Report = (fault) => {
    this.#faults.push(fault);
  };

  get hasErrors(): boolean {
    return this.#faults.some(({ code }) => CODES[code] === "error");
  }

  /** In file order. A fault met twice, by two references or two YAML aliases, is given once. */
  diagnostics(locate: (at: Location) => Place): Diagnostic[] {
    const unique = new Map<string, Diagnostic>();
    for (const { code, message, mend, at } of this.#faults) {
      const place = locate(at);
      const key = [place.file, place.line, place.column, code, message].join();
      if (unique.has(key)) continue;
      unique.set(key, { severity: CODES[code], code, message, mend, ...place });
    }
    return [...unique.values()].sort(byPlace);
  }
}
