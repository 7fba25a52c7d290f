import { resolve } from "node:path";
import { Option, type Command } from "commander";
import { CHOICES } from "../config/rules.js";
import { DEFAULT_OPTIONS, type Settings } from "../options.js";

export type Format = "text" | "json";

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be repeated`).argParser(
    (value, earlier: string[] = []) => [...earlier, value],
  );
}

function choice(
  name: keyof typeof CHOICES,
  flags: string,
  description: string,
): Option {
  return new Option(flags, description).choices(CHOICES[name]);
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
  return command
    .option("-c, --config <file>", "the config (default: wireproof.config.ts)")
    .optionsGroup("API options, which win over the config:")
    .addOption(repeatable("--overlay <file>", "apply an OpenAPI Overlay"))
    .addOption(repeatable("--include <name>", "keep a tag, operation or path"))
    .addOption(repeatable("--exclude <name>", "drop a tag, operation or path"))
    .option("--remote-refs", "let $ref name an HTTP URL")
    .option("--formats", "assert the standard formats");
}

/** The flags that change the types of a client. */
export function addModelFlags(command: Command): Command {
  return command
    .addOption(
      choice("enums", "--enums <kind>", "whether responses add values"),
    )
    .addOption(choice("int64", "--int64 <type>", "the type of an int64"))
    .option("--dates", "make date-time a Date");
}

export function addEmittingFlags(command: Command): Command {
  return addModelFlags(command)
    .addOption(choice("formatter", "--formatter <tool>", "what formats files"))
    .addOption(
      choice("importExtension", "--import-extension <end>", "how imports end"),
    )
    .option("--validate-requests", "check requests before sending them")
    .option("--openapi-types", "also emit openapi.ts")
    .option("--mocks", "also emit mocks.ts")
    .option("--tanstack-query", "also emit queries.ts");
}

/** An API's settings, with those that the command line gives in their place. */
export function withFlags(settings: Settings, flags: object): Settings {
  const given = Object.entries(flags).filter(
    ([name]) => name in DEFAULT_OPTIONS || /^(in|ex)clude$/.test(name),
  );
  const { overlay } = flags as { overlay?: string[] };
  const overlays = overlay?.map((path) => resolve(path)) ?? settings.overlays;
  return { ...settings, ...Object.fromEntries(given), overlays };
}
