import colors from "picocolors";
import type { Diagnostic } from "../../support/diagnostics/diagnostic.js";
import { formatDiagnostics } from "../../support/diagnostics/format.js";
import { printable } from "../../support/diagnostics/printable.js";

type Stream = NodeJS.WriteStream;
export type Palette = ReturnType<typeof colors.createColors>;

export function usesColor(stream: Stream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return stream.isTTY === true && TERM !== "dumb";
}

export function paletteOf(stream: Stream): Palette {
  return colors.createColors(usesColor(stream));
}

export function print(stream: Stream, text: string): void {
  if (text !== "") stream.write(`${text.trimEnd()}\n`);
}

export function printWarning(message: string): void {
  const label = paletteOf(process.stderr).yellow("warning:");
  print(process.stderr, `${label} ${printable(message)}`);
}

export function printJson(value: unknown): void {
  print(process.stdout, JSON.stringify(value, undefined, 2));
}

export function printDiagnostics(
  stream: Stream,
  diagnostics: Diagnostic[],
): void {
  if (diagnostics.length === 0) return;
  print(stream, formatDiagnostics(diagnostics, { color: usesColor(stream) }));
}

/** `1 file`, `2 files`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** `["2 errors", "1 warning"]`, without a severity that does not occur. */
export function tally(diagnostics: readonly Diagnostic[]): string[] {
  return ["error", "warning"].flatMap((severity) => {
    const { length } = diagnostics.filter((one) => one.severity === severity);
    return length > 0 ? [counted(length, severity)] : [];
  });
}

/** `a, b and 3 more`. */
export function firstFew(
  names: readonly string[],
  most: number,
  show: (name: string) => string,
): string {
  const rest = names.length - most;
  return (
    names.slice(0, most).map(show).join(", ") +
    (rest > 0 ? ` and ${rest} more` : "")
  );
}

/** Text as one word of a POSIX shell. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
