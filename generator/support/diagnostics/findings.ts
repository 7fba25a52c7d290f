import { append } from "../collections.js";
import type { Location } from "./location.js";
import { byText } from "../words.js";
import { CODES } from "./codes.js";
import type { Diagnostic, Fault, Report, Severity } from "./diagnostic.js";

export type SourcePosition = Pick<
  Diagnostic,
  "file" | "line" | "column" | "pointer" | "frame"
>;

function inFileOrder(a: Diagnostic, b: Diagnostic): number {
  return (
    byText(a.file, b.file) ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    byText(a.code, b.code)
  );
}

function firstWithCount(group: Diagnostic[]): Diagnostic {
  const first = group.sort(inFileOrder)[0]!;
  if (group.length === 1) return first;
  const message = `${first.message} This is the first of ${group.length} such places.`;
  return { ...first, message };
}

function severityOf({ code, isError }: Fault): Severity {
  return isError ? "error" : CODES[code].severity;
}

/** The faults of one run. */
export class Findings {
  readonly #faults: Fault[] = [];

  readonly report: Report = (fault) => {
    this.#faults.push(fault);
  };

  get hasErrors(): boolean {
    return this.#faults.some((fault) => severityOf(fault) === "error");
  }

  /** In file order. A fault met twice, by two references or two YAML aliases, is given once. */
  diagnostics(locate: (at: Location) => SourcePosition): Diagnostic[] {
    const seen = new Set<string>();
    const groups = new Map<string, Diagnostic[]>();
    for (const fault of this.#faults) {
      const { code, message, mend, at, oncePerKind } = fault;
      const position = locate(at);
      const kind = `${code} ${message}`;
      const key = [position.file, position.line, position.column, kind].join();
      if (seen.has(key)) continue;
      seen.add(key);
      const diagnostic = { severity: severityOf(fault), code, message, mend };
      append(groups, oncePerKind ? kind : key, { ...diagnostic, ...position });
    }
    return [...groups.values()].map(firstWithCount).sort(inFileOrder);
  }
}
