import picocolors from "picocolors";
import { printable } from "../../../support/diagnostics/printable.js";
import { codeSpan } from "../../../kit/text/markdown.js";
import type { Palette } from "../../terminal/terminal.js";
import { VERDICTS, type Change, type Verdict } from "./change.js";
import { firstFew } from "../../terminal/terminal.js";

export const FORMATS = ["text", "markdown", "json"] as const;

export interface ApiDiff {
  /** The spec's path. */
  readonly spec: string;
  /** An API that only one side has is not compared. */
  readonly status: "compared" | "added" | "removed";
  readonly changes: readonly Change[];
}

const HEADINGS: Record<Verdict, string> = {
  breaking: "Breaking",
  caution: "Worth a look",
  compatible: "Compatible",
};

const MOST_USERS = 5;

/** GitHub refuses a comment of more than 65,536 characters. */
export const MOST_MARKDOWN = 60_000;

export function isBreaking({ status, changes }: ApiDiff): boolean {
  return (
    status === "removed" ||
    changes.some(({ verdict }) => verdict === "breaking")
  );
}

function sectionsOf<T extends Change>(changes: readonly T[]): [Verdict, T[]][] {
  return VERDICTS.map((verdict): [Verdict, T[]] => [
    verdict,
    changes.filter((change) => change.verdict === verdict),
  ]).filter(([, some]) => some.length > 0);
}

function summaryOf(diff: ApiDiff): string {
  if (diff.status === "added") return "a new API, with nothing to compare";
  if (diff.status === "removed")
    return "the API was removed, which breaks all its callers";
  const counts = sectionsOf(diff.changes).map(
    ([verdict, { length }]) => `${length} ${HEADINGS[verdict].toLowerCase()}`,
  );
  return counts.join(", ") || "no change for callers";
}

/** `in responses of getPet, listPets`; empty where the subject says it all. */
function reachOf(change: Change, name: (text: string) => string): string {
  const users = [...change.operations, ...change.webhooks];
  const isOwn = change.kind === "function" || change.kind === "webhook";
  if (isOwn || users.length === 0) return "";
  const where = change.directions
    .map((direction) =>
      direction === "response" && change.operations.length === 0
        ? "payloads"
        : `${direction}s`,
    )
    .join(" and ");
  return `${where ? `in ${where} of` : "for"} ${firstFew(users, MOST_USERS, name)}`;
}

export function textRow(
  { kind, name, field, message }: Change,
  colors: Palette,
): string {
  const row = field ? `: ${field} ${message}` : ` ${message}`;
  return `  ${kind} ${colors.bold(printable(name))}${printable(row)}`;
}

/** A block for each verdict that occurs. */
export function textSections<T extends Change>(
  changes: readonly T[],
  colors: Palette,
  rowsOf: (change: T) => string[],
): string[] {
  const paint = {
    breaking: colors.red,
    caution: colors.yellow,
    compatible: colors.green,
  };
  return sectionsOf(changes).map(([verdict, some]) =>
    [paint[verdict](HEADINGS[verdict]), ...some.flatMap(rowsOf)].join("\n"),
  );
}

function text(diff: ApiDiff, color: boolean): string {
  const colors = picocolors.createColors(color);
  const sections = textSections(diff.changes, colors, (change) => {
    const reach = reachOf(change, printable);
    return [
      textRow(change, colors),
      ...(reach ? [`    ${colors.dim(reach)}`] : []),
    ];
  });
  const summary = `${colors.bold(printable(diff.spec))}: ${summaryOf(diff)}`;
  return [...sections, summary].join("\n\n");
}

/** All but plain words goes into code spans, where a forge finds no markup, link or mention. */
function markdownMessage(message: string): string {
  return printable(message).replace(/(?:"(?:[^"\\]|\\.)*"|\S)+/g, (word) =>
    /^\(?[\p{L}\p{N}]+[,)]?$/u.test(word) ? word : codeSpan(word),
  );
}

export function markdownRow({ kind, name, field, message }: Change): string {
  const place = field ? `: ${codeSpan(field)}` : "";
  return `- ${kind} ${codeSpan(name)}${place} ${markdownMessage(message)}`;
}

/** A heading and a list for each verdict that occurs, in about `room` characters. */
export function markdownSections<T extends Change>(
  changes: readonly T[],
  room: number,
  rowOf: (change: T) => string,
): string[] {
  return sectionsOf(changes).flatMap(([verdict, some]) => {
    const rows = some.map(rowOf).filter((row) => (room -= row.length + 1) > 0);
    const rest = some.length - rows.length;
    if (rest > 0) rows.push(`- ${rest} more, which the other formats list`);
    return [`### ${HEADINGS[verdict]}`, rows.join("\n")];
  });
}

function markdown(diff: ApiDiff, room: number): string {
  const sections = markdownSections(diff.changes, room, (change) => {
    const reach = reachOf(change, codeSpan);
    return `${markdownRow(change)}${reach && `, ${reach}`}`;
  });
  return [`## ${codeSpan(diff.spec)}: ${summaryOf(diff)}`, ...sections].join(
    "\n\n",
  );
}

export function formatDiffs(
  diffs: readonly ApiDiff[],
  format: (typeof FORMATS)[number],
  color: boolean,
): string {
  if (format === "json") {
    const breaking = diffs.some(isBreaking);
    const apis = diffs.map(({ spec, status, changes }) => ({
      spec,
      status,
      changes,
    }));
    return JSON.stringify({ breaking, apis }, undefined, 2);
  }
  const changed = diffs.filter(({ changes }) => changes.length > 0).length;
  return diffs
    .map((diff) =>
      format === "text"
        ? text(diff, color)
        : markdown(diff, MOST_MARKDOWN / changed),
    )
    .join("\n\n");
}
