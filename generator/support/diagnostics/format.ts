import picocolors from "picocolors";
import { append } from "../collections.js";
import type { Diagnostic } from "./diagnostic.js";
import { printable } from "./printable.js";

/** How many warnings of one code are shown before the rest are counted. */
const SHOWN_OF_A_CODE = 3;

type Colors = ReturnType<typeof picocolors.createColors>;

function formatOne(diagnostic: Diagnostic, colors: Colors): string {
  const { file, line, column, severity, code, message, frame, mend } =
    diagnostic;
  const place = line === undefined ? file : `${file}:${line}:${column}`;
  const paint = severity === "error" ? colors.red : colors.yellow;
  const rows = frame?.split("\n") ?? [];
  return [
    `${colors.bold(printable(place))} ${paint(`${severity} ${code}`)}: ${printable(message)}`,
    ...rows.map((row) => `  ${row.startsWith(">") ? row : colors.dim(row)}`),
    `  ${colors.cyan(printable(mend))}`,
  ].join("\n");
}

/** Text for a terminal. Repeated warnings are summarised, and errors come last, so that they stay on the screen. */
export function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  { color }: { readonly color: boolean },
): string {
  const colors = picocolors.createColors(color);
  const warnings = new Map<string, Diagnostic[]>();
  const errors: string[] = [];
  for (const diagnostic of diagnostics) {
    const { severity, code } = diagnostic;
    if (severity === "error") errors.push(formatOne(diagnostic, colors));
    else append(warnings, code, diagnostic);
  }
  const blocks = [...warnings].flatMap(([code, group]) => {
    const isFew = group.length <= SHOWN_OF_A_CODE + 1;
    const shown = (isFew ? group : group.slice(0, SHOWN_OF_A_CODE)).map(
      (diagnostic) => formatOne(diagnostic, colors),
    );
    const summary = `… and ${group.length - shown.length} more ${code} warnings. \`wireproof lint --format json\` lists them all.`;
    return isFew ? shown : [...shown, colors.yellow(summary)];
  });
  return [...blocks, ...errors].join("\n\n");
}
