import type { ApiOptions } from "../options.js";

/** The default export of `wireproof.config.ts`. Its paths are relative to that file. */
export interface Config {
  readonly apis: readonly ApiOptions[];
  /** A folder for what the clients have in common: one runtime, and the schemas of each file that several specs refer to. */
  readonly shared?: string;
  /** The tsconfig files of the code that uses the clients. By default it is the nearest. */
  readonly project?: string | readonly string[];
}

/** Gives a config its type. */
export function defineConfig(config: Config): Config {
  return config;
}
