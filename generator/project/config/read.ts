import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  depending,
  faultsOf,
  listOf,
  objectOf,
  text,
} from "../../support/diagnostics/rules.js";
import { definePlugin } from "../../outputs/plugins/plugin.js";
import { isRecord } from "../../support/json.js";
import { messageOf } from "../write/output-error.js";
import { shown } from "../../support/paths.js";
import { ConfigError } from "./config-error.js";
import { defineConfig, type Config } from "./define.js";
import { apiRule } from "./settings.js";

const projectRule = depending((value) =>
  Array.isArray(value) ? listOf(text) : text,
);

const configRule = objectOf(
  { apis: listOf(apiRule), shared: text, project: projectRule },
  ["apis"],
);

/** Runs a config file afresh, or `source` in its place, and checks what it exports. The TypeScript files that it imports join `sources`. */
export async function readConfig(
  file: string,
  source?: string,
  sources?: Set<string>,
): Promise<Config> {
  const config = await defaultExport(file, source, sources).catch(
    (cause: unknown) => {
      const message = `${shown(file)} could not be loaded: ${messageOf(cause)}`;
      throw new ConfigError(message, { cause });
    },
  );
  const faults = faultsIn(config).map((fault) => `${shown(file)}: ${fault}`);
  if (faults.length > 0) throw new ConfigError(faults.join("\n"));
  return config as Config;
}

function faultsIn(config: unknown): string[] {
  if (!isRecord(config) || Object.keys(config).length === 0) {
    return ["It needs `export default defineConfig({ apis: [...] })`."];
  }
  return Array.isArray(config.apis) && config.apis.length === 0
    ? ["config.apis is empty. Add an API with `input` and `output`."]
    : faultsOf(configRule, config, "config");
}

async function defaultExport(
  file: string,
  source = readFileSync(file, "utf8"),
  sources?: Set<string>,
): Promise<unknown> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(file, {
    moduleCache: false,
    interopDefault: false,
    // Lets the config import "wireproof" under npx too, where the project has not installed it.
    virtualModules: {
      wireproof: { defineConfig },
      "wireproof/plugin": { definePlugin },
    },
  });
  // Node's own loader caches a JavaScript module for the life of the process, but --watch must see it change.
  const options = { filename: file, async: true, forceTranspile: true };
  const cache = {};
  const exported = await Promise.resolve(
    jiti.evalModule(source, { ...options, cache }),
  ).finally(() => {
    for (const path of Object.keys(cache)) sources?.add(resolve(path));
  });
  const isModule = isRecord(exported) && "__esModule" in exported;
  return isModule ? exported.default : exported;
}
