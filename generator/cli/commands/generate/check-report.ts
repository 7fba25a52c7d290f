// What `generate --check` says.
import { createRequire } from "node:module";
import type * as Diff from "diff";
import { printable } from "../../../support/diagnostics/printable.js";
import { shown } from "../../../support/paths.js";
import type { Update, Write } from "../../../project/write/update.js";
import { counted, shellWord, type Palette } from "../../terminal/terminal.js";

const MAX_DIFFS = 10;
const MAX_DIFF_LINES = 20;
const MAX_LINE_LENGTH = 160;
/** Past this many changed lines, a diff takes long to find and is of little use. */
const MAX_EDITS = 2000;

interface Mismatch {
  readonly path: string;
  readonly state: keyof typeof LABELS;
  readonly write?: Write;
  readonly reason?: string;
}

// A hand edit cannot be told from a change of the spec. That would take a checksum in each file, which would
// conflict in every merge.
const LABELS = {
  stale: "stale or edited",
  missing: "missing",
  "left-over": "left-over",
  clash: "in the way",
};

export function mismatchesOf(update: Update): Mismatch[] {
  return [
    ...update.clashes.map((clash): Mismatch => ({ ...clash, state: "clash" })),
    ...update.writes.map((write): Mismatch => {
      const state = write.before === undefined ? "missing" : "stale";
      return { path: write.path, state, write };
    }),
    ...[...update.leftOvers, ...update.temporaries].map((path): Mismatch => ({
      path,
      state: "left-over",
    })),
  ];
}

export function describeMismatches(
  mismatches: readonly Mismatch[],
  palette: Palette,
): string {
  const diffed = mismatches
    .filter(({ state }) => state === "stale")
    .slice(0, MAX_DIFFS);
  return mismatches
    .flatMap((mismatch) => {
      const { path, state, write, reason } = mismatch;
      const why = reason ? ` (${reason}; move it first)` : "";
      const label = palette.yellow(`${LABELS[state]}:`);
      const title = `${label} ${printable(shown(path) + why)}`;
      return write && diffed.includes(mismatch)
        ? [title, ...shortDiff(write, palette), ""]
        : [title];
    })
    .join("\n");
}

function shortDiff({ before = "", text }: Write, palette: Palette): string[] {
  const { structuredPatch }: typeof Diff = createRequire(import.meta.url)(
    "diff",
  );
  const patch = structuredPatch("", "", before, text, "", "", {
    context: 1,
    stripTrailingCr: true,
    maxEditLength: MAX_EDITS,
  });
  if (!patch) return [`  More than ${MAX_EDITS} lines differ.`];
  const lines = patch.hunks.flatMap((hunk) => [
    `@@ line ${hunk.oldStart}`,
    ...hunk.lines,
  ]);
  if (lines.length === 0) return ["  Only the line ends differ."];

  const excerpt = lines.slice(0, MAX_DIFF_LINES).map((line) => {
    const paint = { "+": palette.green, "-": palette.red }[line.charAt(0)];
    return `  ${(paint ?? palette.dim)(printable(line.slice(0, MAX_LINE_LENGTH)))}`;
  });
  const rest = lines.length - excerpt.length;
  return rest > 0
    ? [...excerpt, `  and ${counted(rest, "line")} more`]
    : excerpt;
}

/** The command line without `--check`, as a shell would take it. */
export function mendingCommand(argv: readonly string[]): string {
  const words = argv
    .slice(2)
    .filter((word) => word !== "--check")
    .map((word) => (/^[\w./:=@+-]+$/.test(word) ? word : shellWord(word)));
  return printable(["npx wireproof", ...words].join(" "));
}
