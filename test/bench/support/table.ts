import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { join } from "node:path";
import { format } from "prettier";
import { median } from "./median.js";
import type { Reading, Unit } from "./round.js";
import { benchModule, ROOT, versionOf } from "./workspace.js";

const SIZES = { s: 1, ms: 1e-3, µs: 1e-6, MB: 1e6, kB: 1e3, lines: 1 };
const HEADINGS =
  "Measure | wireproof | Compared with | Ratio | Target | Goal | Met | Runs";

function rounded(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

function shown(value: number, unit: Unit): string {
  if (value === Infinity) return "did not end";
  return `${rounded(value / SIZES[unit])} ${unit}`;
}

function mediansOf(
  runs: readonly Reading[],
  side: "against" | "beside",
): [string, number][] {
  return Object.keys(runs[0]![side] ?? {}).map((name) => [
    name,
    median(runs.map((run) => run[side]![name]!)),
  ]);
}

function verdictOf({ target, unit }: Reading, ours: number, ratio: number) {
  if (target === undefined) return ["", "", ""];
  const isRatio = "ratio" in target;
  const [figure, limit] = isRatio
    ? [ratio, target.ratio]
    : [ours, target.budget];
  const bound = (most: number) => `≤ ${isRatio ? most : shown(most, unit)}`;
  const goal = target.goal === undefined ? "" : bound(target.goal);
  return [bound(limit), goal, figure <= limit ? "yes" : "no"];
}

function lineOf(runs: readonly Reading[]): string {
  const first = runs[0]!;
  const ours = median(runs.map((run) => run.ours));
  const against = mediansOf(runs, "against").sort((a, b) => a[1] - b[1]);
  const ratio = ours / (against[0]?.[1] ?? NaN);
  return [
    first.measure,
    shown(ours, first.unit),
    [...against, ...mediansOf(runs, "beside")]
      .map(([name, value]) => `${name} ${shown(value, first.unit)}`)
      .join("; "),
    Number.isFinite(ratio) ? rounded(ratio) : "",
    ...verdictOf(first, ours, ratio),
    runs.length,
  ].join(" | ");
}

/** A line for each measure, from the medians of its runs. */
export function tableOf(readings: readonly Reading[]): Promise<string> {
  const measures = Map.groupBy(readings, ({ measure }) => measure);
  const lines = [
    HEADINGS,
    HEADINGS.replace(/[^|]+/g, "-"),
    ...[...measures.values()].map(lineOf),
  ];
  const table = lines.map((line) => `| ${line} |`).join("\n");
  return format(table, { parser: "markdown" });
}

export function machineLine(): string {
  const peers = [
    "@redocly/cli",
    "orval",
    "@hey-api/openapi-ts",
    "kubb",
    "zod",
    "ajv",
    "typebox",
    "openapi-fetch",
    "typescript",
  ];
  const versions = [
    ...[...peers, "@octokit/openapi"].map(
      (name) => `${name} ${versionOf(benchModule(name))}`,
    ),
    `prettier ${versionOf(join(ROOT, "node_modules/prettier"))}`,
  ];
  return (
    `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ` +
    `Linux ${process.arch}, Node ${process.versions.node}; load average ${loadavg()[0]!.toFixed(1)} at the start.\n` +
    `${versions.join(", ")}.`
  );
}
