import { resolve } from "node:path";
import { faultsOf, objectOf } from "../../support/diagnostics/rules.js";
import {
  DEFAULT_OPTIONS,
  OPTIONS,
  type ApiOptions,
  type Settings,
} from "../options.js";
import { namesFile } from "../option-values.js";
import { ConfigError } from "./config-error.js";

export const apiRule = objectOf(
  Object.fromEntries(OPTIONS.map(({ name, rule }) => [name, rule])),
  OPTIONS.filter(({ isRequired }) => isRequired).map(({ name }) => name),
);

/** Checks an API's options, fills in the defaults and makes its paths absolute. */
export function resolveSettings(
  options: ApiOptions,
  baseDirectory: string,
): Settings {
  const faults = faultsOf(apiRule, options, "options");
  if (faults.length > 0) throw new ConfigError(faults.join("\n"));
  if (/^https?:\/\//i.test(options.input)) {
    throw new ConfigError(
      `The spec must be a local file, so that a run can be repeated. Download ${options.input} and commit it.`,
    );
  }
  return {
    ...DEFAULT_OPTIONS,
    ...givenOptions(options, baseDirectory),
  } as Settings;
}

/** The options that have a value, with their paths made absolute. */
export function givenOptions(
  options: Partial<ApiOptions>,
  baseDirectory: string,
): Partial<Settings> {
  const absolute = (path: unknown): unknown => {
    if (typeof path === "string") return resolve(baseDirectory, path);
    if (Array.isArray(path)) return path.map(absolute);
    return Object.fromEntries(
      Object.entries(path as object).map(([key, scalar]) => [
        key,
        namesFile(scalar) ? absolute(scalar) : scalar,
      ]),
    );
  };
  return Object.fromEntries(
    OPTIONS.flatMap(({ name, isPath }) => {
      const value = options[name as keyof ApiOptions];
      return value === undefined
        ? []
        : [[name, isPath ? absolute(value) : value]];
    }),
  );
}
