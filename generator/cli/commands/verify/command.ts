import { existsSync, readFileSync, statSync } from "node:fs";
import { InvalidArgumentError, type Command } from "commander";
import { UsageError } from "../../terminal/usage-error.js";
import {
  addReadingFlags,
  repeatable,
  settingsFor,
  variableOf,
  type Format,
} from "../flags.js";
import type { Target } from "./connection.js";

interface Flags {
  readonly config?: string;
  readonly url: string;
  readonly headerEnv?: string[];
  readonly queryEnv?: string[];
  readonly param?: string[];
  readonly write?: boolean;
  readonly out?: string;
  readonly rate: number;
  readonly maxRequests: number;
  readonly timeout: number;
  readonly seed: number;
  readonly format: Format;
}

const HELP = `
Examples:
  wireproof verify pets.yaml --url http://localhost:3000/v1 --write
  wireproof verify pets.yaml --url https://pets.example --header-env X-Api-Key=PETS_KEY
  wireproof verify pets.yaml --url http://localhost:3000/v1 --out drift.jsonl`;

function numberThat(
  expected: string,
  holds: (value: number) => boolean,
): (text: string) => number {
  return (text) => {
    if (/^\d*\.?\d+$/.test(text) && holds(Number(text))) return Number(text);
    throw new InvalidArgumentError(`It must be ${expected}.`);
  };
}

export function register(program: Command): void {
  const positive = numberThat(
    "a number from 0.01 to 100000",
    (value) => value >= 0.01 && value <= 100_000,
  );
  const whole = numberThat("a whole number", Number.isSafeInteger);
  const command = program
    .command("verify")
    .summary("say where a running server departs from its spec")
    .description(
      "Sends each operation a valid request, one with no credentials, and requests that break one rule each. It sends only GET and HEAD unless --write is given, only to --url, and follows no redirect.",
    )
    .argument("<spec>", "the spec that the server should follow")
    .requiredOption(
      "--url <url>",
      "the server, with the path that comes before the spec's paths",
    )
    .addOption(
      repeatable(
        "--header-env <header=variable>",
        "send a credential in a header, from an environment variable",
      ),
    )
    .addOption(
      repeatable(
        "--query-env <name=variable>",
        "send a credential in the query, from an environment variable",
      ),
    )
    .addOption(
      repeatable(
        "--param <name=value>",
        "the value for each parameter of that name, such as an id that exists",
      ),
    )
    .option(
      "--write",
      "also create data, and change or delete that and what --param names",
    )
    .option("-o, --out <file>", "write drift reports, for mend")
    .option("--rate <number>", "the most requests in a second", positive, 10)
    .option("--max-requests <number>", "the most requests in all", whole, 1000)
    .option(
      "--timeout <seconds>",
      "how long to wait for an answer",
      positive,
      10,
    )
    .option(
      "--seed <number>",
      "varies the values; 0 prefers the spec's examples",
      whole,
      0,
    )
    .addHelpText("after", HELP)
    .action(run);
  addReadingFlags(command);
}

function targetOf(flags: Flags): Target {
  const url = URL.canParse(flags.url) ? new URL(flags.url) : undefined;
  // No message repeats the URL, which may hold a secret.
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError("--url must begin with http:// or https://.");
  if (url.username || url.password || url.search) {
    throw new UsageError(
      "--url cannot hold a user name, a password or a query. Give credentials with --header-env or --query-env.",
    );
  }
  const { headerEnv = [], queryEnv = [] } = flags;
  const headers = headerEnv.map((flag) => variableOf(flag));
  for (const [name, variable] of headers) {
    if (/[^\t -~]/.test(process.env[variable]!.trim()))
      throw new UsageError(
        `The value for the header ${name} is not one line of ASCII.`,
      );
  }
  return {
    ...flags,
    url: url.origin + url.pathname.replace(/\/+$/, ""),
    headers,
    query: queryEnv.map((flag) => variableOf(flag, "query")),
  };
}

/** A slip of the hand must not replace a spec or an overlay. */
function checkOut(out: string): void {
  if (!existsSync(out)) return;
  if (
    statSync(out).isFile() &&
    /^(\{"operation":|$)/.test(readFileSync(out, "utf8"))
  )
    return;
  throw new UsageError(
    `--out names ${out}, which holds something other than reports. Give them a file of their own.`,
  );
}

async function run(spec: string, flags: Flags): Promise<void> {
  const target = targetOf(flags);
  if (flags.out !== undefined) checkOut(flags.out);
  const settings = await settingsFor(spec, flags);
  const { runVerify } = await import("./run.js");
  process.exitCode = await runVerify(settings, target, flags);
}
