import { existsSync, statSync } from "node:fs";
import { parse, resolve } from "node:path";
import type { Command } from "commander";
import type { Diagnostic } from "../../../support/diagnostics/diagnostic.js";
import { printable } from "../../../support/diagnostics/printable.js";
import { groupBy } from "../../../support/collections.js";
import { Progress } from "../../terminal/progress.js";
import {
  counted,
  print,
  printDiagnostics,
  tally,
} from "../../terminal/terminal.js";
import { UsageError } from "../../terminal/usage-error.js";
import { OutputError } from "../../../project/write/output-error.js";

interface Flags {
  readonly out: string;
  readonly force?: boolean;
}

const HELP = `
Most documentation sites serve a page as Markdown at its URL with .md added.

Examples:
  wireproof import list-pets.md --out specs/pets.yaml
  wireproof import pages/*.md --out specs/pets.yaml --force`;

export function register(program: Command): void {
  program
    .command("import")
    .summary("turn Markdown reference pages into one OpenAPI file")
    .description(
      "Reads the Markdown pages of an API reference, as Fern, Mintlify and ReadMe serve them, and writes one spec. What it cannot read is a warning.",
    )
    .argument("<pages...>", "Markdown files")
    .requiredOption(
      "-o, --out <spec>",
      "the spec to write: YAML, or JSON if it ends in .json",
    )
    .option("--force", "overwrite the spec if it exists")
    .addHelpText("after", HELP)
    .action(run);
}

function checkArguments(pages: readonly string[], { out, force }: Flags): void {
  const url = pages.find((page) => /^https?:\/\//i.test(page));
  if (url)
    throw new UsageError(
      `${url} is a URL. Save the page's Markdown, and name that file.`,
    );
  if (pages.some((page) => resolve(page) === resolve(out)))
    throw new UsageError(`${out} is one of the pages. Choose another --out.`);
  if (
    out === "" ||
    /[\\/]$/.test(out) ||
    (existsSync(out) && statSync(out).isDirectory())
  )
    throw new UsageError("--out must name a file, such as specs/pets.yaml.");
  if (existsSync(out) && !force)
    throw new OutputError(
      `${out} exists, and may hold edits. Add --force to overwrite it.`,
    );
}

/** No later command can list these, so none is left out. One that repeats is given once, with its other places. */
function printWarnings(diagnostics: readonly Diagnostic[]): void {
  const kinds = groupBy(diagnostics, ({ message }) => message);
  for (const [first, ...others] of kinds.values()) {
    printDiagnostics(process.stderr, [first!]);
    const places = others.map(({ file, line }) => `${file}:${line}`);
    if (places.length > 0)
      print(process.stderr, `  Also at ${printable(places.join(", "))}`);
  }
}

async function run(pages: string[], flags: Flags): Promise<void> {
  checkArguments(pages, flags);
  const { importPages } = await import("./import.js");
  const { toYaml } = await import("./yaml.js");
  const { replaceFile } = await import("../replace-file.js");
  const { name, ext } = parse(flags.out);
  const progress = new Progress(process.stderr);
  const { document, operations, hosts, diagnostics } = await importPages(
    pages,
    name,
    (file, index) =>
      progress.update(`Reading page ${index + 1} of ${pages.length}: ${file}`),
  ).finally(() => progress.clear());

  printWarnings(diagnostics);
  if (!document)
    throw new OutputError("No endpoint could be read. Nothing was written.");

  const isJson = ext.toLowerCase() === ".json";
  replaceFile(
    flags.out,
    isJson ? `${JSON.stringify(document, undefined, 2)}\n` : toYaml(document),
  );
  const summary = [
    `${counted(operations, "operation")} from ${counted(pages.length, "page")}`,
    ...tally(diagnostics),
  ];
  print(process.stdout, `${printable(flags.out)}: ${summary.join(", ")}`);
  print(
    process.stdout,
    hosts.length === 0
      ? "The pages name no host. Add `servers` to the spec."
      : [
          "Hosts found:",
          ...hosts.map((host) => `  ${printable(host)}`),
          "Check that they are the vendor's before you send a key: a mirror's page names the mirror.",
        ].join("\n"),
  );
}
