import { printable } from "../../../support/diagnostics/printable.js";
import { counted } from "../../terminal/terminal.js";
import { shown } from "../../../support/paths.js";
import { byText } from "../../../support/words.js";
import type { Leftover, MadeChange, Mending } from "./mend.js";

function inFileOrder(changes: readonly MadeChange[]): MadeChange[] {
  return changes.toSorted(
    (a, b) => byText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0),
  );
}

function changeLine({
  file,
  line,
  summary,
  count,
  sharedWith,
}: MadeChange): string {
  const shared = sharedWith
    ? ` The request of ${sharedWith} shares this schema.`
    : "";
  return `${file}:${line}: ${summary} (seen ${counted(count, "time")}).${shared}`;
}

function leftoverLine({ sighting, reason }: Leftover): string {
  const { operation, status, issue } = sighting;
  const path = issue.path.length > 0 ? ` at ${issue.path.join(".")}` : "";
  return `Not mended: ${issue.keyword} in ${operation} ${status}${path} (seen ${counted(issue.count, "time")}): ${reason}.`;
}

const NEXT_STEPS = {
  "run again":
    "Not finished: these changes laid bare more. Run the same command again.",
  "new reports":
    "A value of a wrong type may break other rules too. Generate, and mend again from new reports.",
};

function skippedLine({
  file,
  reason,
  count,
}: Mending["skipped"][number]): string {
  return `${file}: skipped ${count} ${count === 1 ? "entry" : "entries"} ${reason}.`;
}

/** `isApplied` says whether the config already lists the overlay. */
export function textOf(
  { changes, leftovers, skipped, next }: Mending,
  out: string,
  isApplied: boolean,
): string {
  const lines = [
    ...inFileOrder(changes).map(changeLine),
    ...leftovers.map(leftoverLine),
    ...skipped.map(skippedLine),
  ];
  if (changes.length === 0) lines.push(`${shown(out)}: no change.`);
  else {
    const review = isApplied
      ? "Review it"
      : "Review it, add it to the option `overlays`";
    lines.push(
      `${shown(out)}: ${counted(changes.length, "change")}. ${review} and generate again.`,
    );
  }
  if (next) lines.push(NEXT_STEPS[next]);
  return lines.map(printable).join("\n");
}

export function jsonOf({ changes, leftovers, skipped, next }: Mending): object {
  return {
    changes: inFileOrder(changes).map(
      ({ summary, count, file, line, pointer, sharedWith }) => ({
        summary,
        count,
        file,
        line,
        pointer,
        sharedWith,
      }),
    ),
    notMended: leftovers.map(
      ({ sighting: { operation, status, issue }, reason }) => ({
        operation,
        status,
        path: issue.path,
        keyword: issue.keyword,
        count: issue.count,
        reason,
      }),
    ),
    skipped,
    next,
  };
}
