import { resolve } from "node:path";
import { DEFAULT_OPTIONS, type ApiOptions, type Settings } from "../options.js";
import { ConfigError } from "./config-error.js";
import { apiFaults } from "./rules.js";

/** Checks an API's options, fills in the defaults and makes its paths absolute. */
export function resolveSettings(
  options: ApiOptions,
  baseDirectory: string,
): Settings {
  const faults = apiFaults(options, "options");
  if (faults.length > 0) throw new ConfigError(faults.join("\n"));
  if (/^https?:\/\//i.test(options.input)) {
    throw new ConfigError(
      `The spec must be a local file, so that a run can be repeated. Download ${options.input} and commit it.`,
    );
  }
  const given = Object.entries(options).filter(([, set]) => set !== undefined);
  const absolute = (path: string): string => resolve(baseDirectory, path);
  return {
    ...DEFAULT_OPTIONS,
    ...Object.fromEntries(given),
    input: absolute(options.input),
    output: absolute(options.output),
    overlays: options.overlays?.map(absolute) ?? [],
  };
}
