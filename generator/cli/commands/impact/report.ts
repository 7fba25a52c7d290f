import picocolors from "picocolors";
import { codeSpan } from "../../../kit/text/markdown.js";
import { printable } from "../../../support/diagnostics/printable.js";
import { formatAnnotation } from "../../terminal/annotations.js";
import { counted, firstFew } from "../../terminal/terminal.js";
import type { Change } from "../diff/change.js";
import {
  FORMATS,
  markdownRow,
  markdownSections,
  MOST_MARKDOWN,
  textRow,
  textSections,
  type ApiDiff,
} from "../diff/report.js";

export const IMPACT_FORMATS = [...FORMATS, "github"] as const;

export interface CodeUse {
  /** From the working directory. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** Why the value could not be followed, where the line only may be touched. */
  readonly maybe?: string;
  /** The text of the line. */
  readonly code: string;
}

export interface TouchingChange extends Change {
  readonly uses: readonly CodeUse[];
}

export interface ApiImpact extends ApiDiff {
  readonly changes: readonly TouchingChange[];
  readonly untouched: number;
  /** The client's folder, where no source imports from it. */
  readonly unimported?: string;
}

export interface ImpactReport {
  readonly apis: readonly ApiImpact[];
  /** The components whose templates could not be read. */
  readonly unread: readonly string[];
}

const LEVELS = {
  breaking: "error",
  caution: "warning",
  compatible: "notice",
} as const;
const MOST_CODE = 100;
const MOST_MARKDOWN_USES = 20;
const MOST_UNREAD = 10;

export function breaksCode({ apis }: ImpactReport): boolean {
  return apis.some(({ changes }) =>
    changes.some(({ verdict }) => verdict === "breaking"),
  );
}

function excerptOf({ code }: CodeUse): string {
  const characters = [...code.replaceAll("\t", " ")];
  return characters.length > MOST_CODE
    ? `${characters.slice(0, MOST_CODE).join("")}…`
    : characters.join("");
}

function doubtOf({ maybe }: CodeUse): string {
  return maybe ? ` (may be touched: ${maybe})` : "";
}

function summaryOf({ status, changes, untouched }: ApiImpact): string {
  if (status === "added") return "A new API, with nothing to compare.";
  const { length } = changes;
  const touching =
    length === 0
      ? "No change touches"
      : `${counted(length, "change")} ${length === 1 ? "touches" : "touch"}`;
  const doubtful = changes.filter(({ uses }) =>
    uses.every(({ maybe }) => maybe),
  ).length;
  const rest =
    length + untouched === 0
      ? ""
      : ` ${untouched} ${untouched === 1 ? "does" : "do"} not.`;
  return `${touching} your code.${rest}${doubtful > 0 ? ` For ${doubtful}, that is not certain.` : ""}`;
}

function unreadOf(
  { unread }: ImpactReport,
  name: (path: string) => string,
): string[] {
  if (unread.length === 0) return [];
  return [
    `Templates cannot be read, so ${firstFew(unread, MOST_UNREAD, name)} may be touched at other lines.`,
  ];
}

function text(report: ImpactReport, color: boolean): string[] {
  const colors = picocolors.createColors(color);
  const blocks = report.apis.flatMap((api) => [
    ...textSections(api.changes, colors, (change) => [
      textRow(change, colors),
      ...change.uses.map(
        (use) =>
          `    ${printable(`${use.file}:${use.line}`)}  ${colors.dim(printable(excerptOf(use)))}${doubtOf(use)}`,
      ),
    ]),
    `${report.apis.length > 1 ? `${colors.bold(printable(api.spec))}: ` : ""}${summaryOf(api)}`,
  ]);
  return [...blocks, ...unreadOf(report, printable)];
}

function markdown(report: ImpactReport): string[] {
  const touched = report.apis.filter(
    ({ changes }) => changes.length > 0,
  ).length;
  const blocks = report.apis.flatMap((api) => [
    `## ${codeSpan(api.spec)}`,
    summaryOf(api),
    ...markdownSections(api.changes, MOST_MARKDOWN / touched, (change) => {
      const rest = change.uses.length - MOST_MARKDOWN_USES;
      const uses = change.uses
        .slice(0, MOST_MARKDOWN_USES)
        .map(
          (use) =>
            `${codeSpan(`${use.file}:${use.line}`)} ${codeSpan(excerptOf(use))}${doubtOf(use)}`,
        );
      return [
        markdownRow(change),
        ...uses,
        ...(rest > 0 ? [counted(rest, "more line")] : []),
      ].join("\n  - ");
    }),
  ]);
  return [...blocks, ...unreadOf(report, codeSpan)];
}

function annotations({ apis, unread }: ImpactReport): string[] {
  const colors = picocolors.createColors(false);
  return [
    ...apis.flatMap((api) => [
      ...api.changes.flatMap((change) =>
        change.uses.map((use) =>
          formatAnnotation({
            ...use,
            level: LEVELS[change.verdict],
            title: api.spec,
            message: textRow(change, colors).trim() + doubtOf(use),
          }),
        ),
      ),
      summaryOf(api),
    ]),
    ...unread.slice(0, MOST_UNREAD).map((file) =>
      formatAnnotation({
        level: "notice",
        file,
        message: "The template cannot be read, and may be touched.",
      }),
    ),
  ];
}

export function formatImpact(
  report: ImpactReport,
  format: (typeof IMPACT_FORMATS)[number],
  color: boolean,
): string {
  if (format === "github") return annotations(report).join("\n");
  if (format !== "json")
    return (format === "text" ? text(report, color) : markdown(report)).join(
      "\n\n",
    );
  const apis = report.apis.map(({ spec, status, changes, untouched }) => ({
    spec,
    status,
    changes: changes.map((change) => ({
      ...change,
      uses: change.uses.map(({ file, line, column, maybe }) => ({
        file,
        line,
        column,
        maybe,
      })),
    })),
    untouched,
  }));
  return JSON.stringify(
    { breaking: breaksCode(report), apis, unread: report.unread },
    undefined,
    2,
  );
}
