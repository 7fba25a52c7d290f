import { resolve } from "node:path";
import { Option, type Command } from "commander";
import {
  configSources,
  findConfig,
  loadApis,
} from "../../project/config/load.js";
import { givenOptions } from "../../project/config/settings.js";
import {
  OPTIONS,
  type FlagGroup,
  type Settings,
} from "../../project/options.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { UsageError } from "../terminal/usage-error.js";
import { settingsOf } from "./reading.js";
import type { Job } from "./watch.js";

export type Format = "text" | "json" | "github";

/** The formats of a command that prints diagnostics. */
export const DIAGNOSTIC_FORMATS: readonly Format[] = ["text", "json", "github"];

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be repeated`).argParser(
    (value, earlier: string[] = []) => [...earlier, value],
  );
}

/** Reads a value of `--header-env` or `--query-env`. */
export function variableOf(
  flag: string,
  place: "header" | "query" = "header",
): [name: string, variable: string] {
  const [, name, variable] = /^([\w-]+)=([A-Za-z_]\w*)$/.exec(flag) ?? [];
  const [form, noun] =
    place === "header"
      ? ["HEADER=VARIABLE, such as X-Api-Key", "header"]
      : ["NAME=VARIABLE, such as api_key", "query parameter"];
  // What was given in place of a variable may be the secret itself, so no message repeats it.
  if (!name || !variable)
    throw new UsageError(`Write --${place}-env as ${form}=API_KEY.`);
  if (!process.env[variable])
    throw new UsageError(
      `The environment variable for the ${noun} ${quoted(name)} is not set.`,
    );
  return [name, variable];
}

function addFlags(command: Command, group: FlagGroup): Command {
  for (const { flag, rule } of OPTIONS) {
    if (flag?.group !== group) continue;
    const option = rule.takesList
      ? repeatable(flag.usage, flag.help)
      : new Option(flag.usage, flag.help);
    command.addOption(rule.choices ? option.choices(rule.choices) : option);
    if (flag.off) command.option(`--no-${option.name()}`, flag.off);
  }
  return command;
}

/** The flags of every command that reports on the config's specs. */
export function addReadingFlags(
  command: Command,
  formats: readonly string[] = ["text", "json"],
): Command {
  const format = new Option("--format <format>", "how to print the result");
  return addSpecFlags(
    command.addOption(format.choices(formats).default("text")),
  );
}

/** The flags that decide how a spec is read. */
export function addSpecFlags(command: Command): Command {
  command
    .option("-c, --config <file>", "the config (default: wireproof.config.ts)")
    .optionsGroup("API options, which win over the config:");
  return addFlags(command, "spec");
}

/** The flags that change the types of a client. */
export function addModelFlags(command: Command): Command {
  return addFlags(command, "model");
}

export function addEmittingFlags(command: Command): Command {
  return addFlags(addModelFlags(command), "emitting");
}

/** An API's settings, with those that the command line gives in their place. */
export function withFlags(settings: Settings, flags: object): Settings {
  const values: Record<string, unknown> = { ...flags };
  const options = OPTIONS.flatMap(({ name, flag }) =>
    flag ? [[name, values[new Option(flag.usage).attributeName()]]] : [],
  );
  return { ...settings, ...givenOptions(Object.fromEntries(options), ".") };
}

/** The settings of a spec that a command names. Where the config names it too, its options apply, as they do to its client. */
export async function settingsFor(
  spec: string,
  flags: { readonly config?: string },
): Promise<Settings> {
  const config = flags.config ?? findConfig();
  const apis = config === undefined ? [] : await loadApis(config);
  const own = apis.find(({ input }) => input === resolve(spec));
  if (!own && flags.config !== undefined) {
    throw new UsageError(`${flags.config} has no API whose input is ${spec}.`);
  }
  return withFlags(own ?? settingsOf(spec), flags);
}

/** Does a job for the `named` specs or else for the config's APIs: once, or with `--watch` after every change. */
export async function runJob(
  job: Job,
  named: readonly Settings[],
  flags: { readonly config?: string; readonly watch?: boolean },
): Promise<void> {
  const isNamed = named.length > 0;
  const configFiles = isNamed ? new Set<string>() : configSources(flags.config);
  const load = async (): Promise<Settings[]> => {
    const apis = isNamed ? named : await loadApis(flags.config, configFiles);
    return apis.map((api) => withFlags(api, flags));
  };
  if (flags.watch) {
    const { watch } = await import("./watch.js");
    return watch(configFiles, load, job);
  }
  process.exitCode = (await job(await load())).hasFailed ? 1 : 0;
}
