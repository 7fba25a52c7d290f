import type { ApiOptions } from "../options.js";

/** The default export of `wireproof.config.ts`. Its paths are relative to that file. */
export interface Config {
  readonly apis: readonly ApiOptions[];
  /** The tsconfig files of the code that uses the clients. By default it is the nearest. */
  readonly project?: string | readonly string[];
}

/** Gives a config its type. */
export function defineConfig(config: Config): Config {
  return config;
}
