import type { ApiOptions } from "../options.js";

/** The default export of `wireproof.config.ts`. Its paths are relative to that file. */
export interface Config {
  readonly apis: readonly ApiOptions[];
}

/** Gives a config its type. */
export function defineConfig(config: Config): Config {
  return config;
}
