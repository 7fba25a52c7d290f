import type { Settings } from "../../../project/options.js";
import type { Plan } from "../../../plan/plan.js";
import { readApi } from "../../../project/read.js";
import { OutputError } from "../../../project/write/output-error.js";
import { groupBy } from "../../../support/collections.js";
import { printable } from "../../../support/diagnostics/printable.js";
import { shown } from "../../../support/paths.js";
import { Progress } from "../../terminal/progress.js";
import {
  counted,
  paletteOf,
  print,
  printJson,
  printWarning,
} from "../../terminal/terminal.js";
import type { Format } from "../flags.js";
import { replaceFile } from "../replace-file.js";
import { Connection, ServerDown, type Target } from "./connection.js";
import { givenValues } from "./known.js";
import { Verification, type Finding, type Gap } from "./verify.js";
import { AS_JSON, planOf } from "../reading.js";

interface Options {
  readonly seed: number;
  readonly param?: readonly string[];
  readonly out?: string;
  readonly format: Format;
}

/** The spec as it is written, whatever a client is set to forgive. */
const AS_WRITTEN = {
  ...AS_JSON,
  enums: "closed",
  unions: "closed",
  validateRequests: false,
} as const;

async function writtenPlanOf(settings: Settings): Promise<Plan> {
  return planOf(await readApi({ ...settings, ...AS_WRITTEN }));
}

function findingLines(findings: readonly Finding[]): string[] {
  const { bold, red, dim } = paletteOf(process.stdout);
  return [
    ...groupBy(findings, ({ operation, route }) => `${operation}  ${route}`),
  ].flatMap(([heading, own]) => [
    bold(printable(heading)),
    ...[...groupBy(own, ({ curl }) => curl)].flatMap(([curl, same]) => [
      ...same.map(
        ({ kind, message }) => `  ${red(kind)}: ${printable(message)}`,
      ),
      `    ${dim(printable(curl))}`,
    ]),
    "",
  ]);
}

function gapLines(heading: string, gaps: readonly Gap[]): string[] {
  const lines = [...groupBy(gaps, ({ reason }) => reason)].map(
    ([reason, same]) =>
      printable(
        `  ${same.map(({ operation }) => operation).join(", ")}: ${reason}`,
      ),
  );
  return lines.length > 0 ? [heading, ...lines, ""] : [];
}

/** Gives the exit status. */
export async function runVerify(
  settings: Settings,
  target: Target,
  { seed, param = [], out, format }: Options,
): Promise<number> {
  const plan = await writtenPlanOf(settings);
  const given = givenValues(param, plan);
  const { url, write, rate, maxRequests } = target;
  print(
    process.stderr,
    `Sending ${write ? "every method" : "GET and HEAD"} to ${url}: at most ${rate} a second and ${maxRequests} in all, with seed ${seed}.`,
  );
  const connection = new Connection(target);
  const progress = new Progress(process.stderr);
  const verification = new Verification(plan, connection, {
    seed,
    given,
    answers: settings.formats
      ? plan
      : await writtenPlanOf({ ...settings, formats: true }),
    onProgress: (text) => progress.update(text),
  });
  await verification.run().finally(() => progress.clear());
  if (connection.sent > 0 && !connection.hasAnswered) {
    throw new OutputError(
      `${url} does not answer (${connection.lastSilence}). Check that the server runs, and check --url.`,
    );
  }

  const { findings, reports, unreached, unanswered, stop } = verification;
  const reached = plan.operations.length - unreached.length;
  if (out !== undefined)
    replaceFile(
      out,
      reports
        .map((report) => `${connection.masked(JSON.stringify(report))}\n`)
        .join(""),
    );
  if (stop) printWarning(`The run is not complete, as ${stop.message}.`);
  else if (reached === 0 && connection.sent > 0)
    printWarning(
      "No operation was reached. Check the credentials, and that --url ends with the path that comes before the spec's paths.",
    );
  if (format === "json") {
    printJson({
      findings,
      unreached,
      unanswered,
      reached,
      requests: connection.sent,
      stopped: stop?.message,
    });
  } else {
    const lines = [
      ...findingLines(findings),
      ...gapLines("Not reached", unreached),
      ...gapLines("No answer", unanswered),
      `${counted(findings.length, "finding")}. Reached ${reached} of ${counted(plan.operations.length, "operation")} with ${counted(connection.sent, "request")}.`,
    ];
    if (out !== undefined && reports.length > 0)
      lines.push(
        printable(
          `Where the server is right, run: wireproof mend ${shown(settings.input)} ${out} --out overlay.yaml`,
        ),
      );
    print(process.stdout, lines.join("\n"));
  }
  return findings.length > 0 || stop instanceof ServerDown ? 1 : 0;
}
