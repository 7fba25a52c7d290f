import type { Diagnostic, Report } from "./diagnostics/diagnostic.js";
import { Findings } from "./diagnostics/findings.js";
import { Documents } from "./spec/load/documents.js";
import { loadSpec } from "./spec/load/index.js";
import type { Spec } from "./spec/load/spec.js";
import { lowerApi } from "./spec/lower/index.js";
import type { Api } from "./model/api.js";
import { allotNames } from "./plan/names/allot.js";
import type { Names } from "./plan/names/names.js";
import type { ReadSettings } from "./options.js";

export interface Reading {
  readonly diagnostics: Diagnostic[];
  /** Every local file that was read or tried. */
  readonly files: string[];
  /** Absent where there is an error. */
  readonly result?: {
    readonly api: Api;
    readonly names: Names;
    readonly spec: Spec;
  };
}

interface Hooks {
  /** May report more faults. */
  readonly inspect?: (api: Api, report: Report) => void;
  /** Stands in for the file system. */
  readonly readFile?: (path: string) => Uint8Array;
}

/** Reads a spec into the model. A fault in it is a diagnostic, never a throw. */
export async function readApi(
  settings: ReadSettings,
  { inspect, readFile }: Hooks = {},
): Promise<Reading> {
  const documents = new Documents(readFile);
  const findings = new Findings();
  const { report } = findings;
  const spec = await loadSpec(settings, documents, report);
  let result: Reading["result"];
  if (spec) {
    const api = lowerApi(spec, settings, report);
    spec.reportUnusedMisses();
    result = { api, names: allotNames(api, report), spec };
    inspect?.(api, report);
  }
  return {
    diagnostics: findings.diagnostics((at) => documents.locate(at)),
    files: documents.files,
    result: findings.hasErrors ? undefined : result,
  };
}
