import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type * as Oxfmt from "oxfmt";
import type { Formatter } from "./format.js";
import { messageOf, OutputError } from "./output-error.js";
import { installedCopies, versionOf } from "./packages.js";
import { findUp, shown } from "../../support/paths.js";

export async function oxfmtFormatter(output: string): Promise<Formatter> {
  const [entry] = installedCopies("oxfmt", output);
  if (entry === undefined) {
    throw new OutputError(
      'The formatter "oxfmt" is not installed. Run `npm install --save-dev oxfmt`, or choose another formatter.',
    );
  }
  const oxfmt: typeof Oxfmt = await import(pathToFileURL(entry).href);
  const config = await readConfig(output);
  return {
    version: versionOf("oxfmt", entry),
    // Sorting Tailwind's classes reads the project's style sheets.
    configFor: async () => ({
      options: config,
      hasPlugins: Object.keys(config).some((key) => /tailwind/i.test(key)),
    }),
    async format(path, text, options) {
      const { code, errors } = await oxfmt.format(path, text, { ...options });
      // Its API has no other way to ask which types it knows.
      if (errors[0]?.message.startsWith("Unsupported file type")) return text;
      if (errors[0]) throw new Error(errors[0].message);
      return code;
    },
  };
}

/** oxfmt's API, unlike its command, does not look for a config. */
async function readConfig(output: string): Promise<Oxfmt.FormatConfig> {
  const file = findUp(output, ".oxfmtrc.json", ".oxfmtrc.jsonc");
  if (file === undefined) return {};
  const { default: json5 } = await import("json5");
  try {
    return json5.parse(readFileSync(file, "utf8"));
  } catch (cause) {
    const message = `Could not read ${shown(file)}: ${messageOf(cause)}`;
    throw new OutputError(message, { cause });
  }
}
