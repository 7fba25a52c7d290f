import { resolve } from "node:path";
import { reportFailure } from "../failure.js";
import { ConfigError } from "../../../project/config/config-error.js";
import { findConfig, loadApis } from "../../../project/config/load.js";
import { printable } from "../../../support/diagnostics/printable.js";
import type { Source } from "../../../project/option-values.js";
import type { Settings } from "../../../project/options.js";
import { withPeers } from "../../../project/shared/peers.js";
import { Progress } from "../../terminal/progress.js";
import {
  print,
  printDiagnostics,
  printWarning,
  usesColor,
} from "../../terminal/terminal.js";
import { UsageError } from "../../terminal/usage-error.js";
import { shown } from "../../../support/paths.js";
import { formatDiffs, type FORMATS } from "../diff/report.js";
import type { Comparison } from "../diff/comparison.js";
import { formatImpact } from "../impact/report.js";
import { pullSpec, type Pulled } from "./pull.js";

export interface Flags {
  readonly config?: string;
  readonly force?: boolean;
  readonly format: (typeof FORMATS)[number];
}

/** A file to fetch, and the APIs that are made from it. */
interface Target {
  readonly source: Source;
  readonly apis: [Settings, ...Settings[]];
}

async function targetsOf(
  specs: readonly string[],
  config: string | undefined,
): Promise<Target[]> {
  const file = config ?? findConfig();
  const targets = new Map<string, Target>();
  const apis = file === undefined ? [] : await withPeers(await loadApis(file));
  for (const api of apis) {
    const { source, input } = api;
    if (!source) continue;
    const target = targets.get(input);
    if (!target) targets.set(input, { source, apis: [api] });
    else if (target.source.url === source.url) target.apis.push(api);
    else
      throw new ConfigError(
        `${shown(input)} has two sources. Give each an input of its own.`,
      );
  }
  if (targets.size === 0) {
    throw new ConfigError(
      'No API has a source. In wireproof.config.ts, add source: { url: "https://…" } beside an input.',
    );
  }
  if (specs.length === 0) return [...targets.values()];
  return specs.map((spec) => {
    const target = targets.get(resolve(spec));
    if (target) return target;
    const known = [...targets.keys()].map(shown).join(", ");
    throw new UsageError(
      `${spec} is not an input that has a source. These are: ${known}.`,
    );
  });
}

function summaryOf({ status, diffs, diagnostics }: Pulled): string {
  if (diagnostics.some(({ severity }) => severity === "error"))
    return `${status}, with errors`;
  return status === "updated" && diffs.length === 0
    ? "updated. The old file had errors, so nothing was compared"
    : status;
}

/** What the changes do to the project's code or, where no project uses them, to any caller. */
async function reportOn(
  diffs: readonly Comparison[],
  format: Flags["format"],
): Promise<string> {
  const color = usesColor(process.stdout);
  if (diffs.length === 0) return formatDiffs(diffs, format, color);
  const { assess, projectsOf } = await import("../impact/assess.js");
  try {
    const projects = projectsOf(diffs);
    const report =
      projects.length > 0 && (await assess(diffs, projects, printWarning));
    if (report && report.apis.some(({ unimported }) => !unimported))
      return formatImpact(report, format, color);
  } catch (error) {
    // The specs are written by now, so their changes must still be told.
    if (!(error instanceof ConfigError)) throw error;
    printWarning(`${error.message} All changes are listed instead.`);
  }
  return formatDiffs(diffs, format, color);
}

export async function run(
  specs: readonly string[],
  flags: Flags,
): Promise<void> {
  const { config, force, format } = flags;
  // The other formats are for programs, which want only the changes.
  const log = format === "text" ? process.stdout : process.stderr;
  const diffs: Comparison[] = [];
  for (const { source, apis } of await targetsOf(specs, config)) {
    const spec = printable(shown(apis[0].input));
    const progress = new Progress(process.stderr);
    try {
      const pulled = await pullSpec(source, apis, {
        force,
        onProgress: (text) => progress.update(text),
      }).finally(() => progress.clear());
      printDiagnostics(process.stderr, [...pulled.diagnostics]);
      print(log, `${spec}: ${summaryOf(pulled)}`);
      for (const { kind, name, field, message } of pulled.hidden) {
        const change = [`${kind} ${name}:`, field, message]
          .filter(Boolean)
          .join(" ");
        print(
          log,
          `${spec}: an overlay hides this change: ${printable(change)}`,
        );
      }
      for (const file of pulled.unfetched)
        print(
          log,
          `${printable(shown(file))}: not fetched, though ${spec} refers to it. Update it yourself.`,
        );
      diffs.push(...pulled.diffs);
    } catch (error) {
      // One source that is down does not hold up the others.
      process.exitCode = reportFailure(error);
      print(process.stderr, `${spec} was left as it was.`);
    }
  }
  print(process.stdout, await reportOn(diffs, format));
}
