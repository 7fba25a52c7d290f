import { readBytes } from "../spec/load/bytes.js";
import type { Diagnostic, Report } from "../support/diagnostics/diagnostic.js";
import {
  Findings,
  type SourcePosition,
} from "../support/diagnostics/findings.js";
import type { Location } from "../support/diagnostics/location.js";
import { Documents } from "../spec/load/documents.js";
import { loadSpec } from "../spec/load/index.js";
import type { Parsed } from "../spec/load/parsed.js";
import { lowerApi } from "../spec/lower/index.js";
import { nameFunctions } from "../plan/names/base-names.js";
import { withFoundEntries, type Claimant } from "../plan/names/entries.js";
import type { Plan } from "../plan/plan.js";
import { settlePlan } from "../plan/settle.js";
import { narrowPlan } from "../plan/narrow.js";
import type { ReadSettings } from "./options.js";
import type { Usage } from "./used/usage.js";

export interface Reading {
  readonly diagnostics: Diagnostic[];
  /** Every local file that was read or tried. */
  readonly files: string[];
  /** Absent where there is an error. */
  readonly plan?: Plan;
  /** Places a fault that is found later. */
  readonly locate: (at: Location) => SourcePosition;
}

export interface Hooks {
  /** The outputs whose names the plan should hold, beside the client's. */
  readonly outputs?: readonly Claimant[];
  /** Narrows the plan to what code imports. Without it, `include: "used"` gives the whole API. */
  readonly usage?: Usage;
  /** Whether to run the plugins now, so that the plan holds their exports too. By default it does. */
  readonly findsEntries?: boolean;
  /** May report more faults. */
  readonly inspect?: (plan: Plan, report: Report) => void;
  /** Stands in for the file system. */
  readonly readFile?: (path: string) => Uint8Array;
  /** Stands in for the YAML parser. */
  readonly parseYaml?: (text: string) => Parsed;
}

/** Reads a spec into its plan. A fault in it is a diagnostic, never a throw. */
export async function readApi(
  settings: ReadSettings,
  {
    outputs = [],
    usage,
    findsEntries = true,
    inspect,
    readFile,
    parseYaml,
  }: Hooks = {},
): Promise<Reading> {
  const documents = new Documents(readFile, parseYaml);
  const findings = new Findings();
  const { report } = findings;
  const spec = await loadSpec(settings, documents, report);
  let plan: Plan | undefined;
  if (spec) {
    const api = lowerApi(spec, settings, nameFunctions, report);
    spec.reportUnusedMisses();
    if (settings.scalars) {
      // Loaded only now, since it needs the compiler.
      const { checkScalars } = await import("./scalars.js");
      checkScalars(api, settings, spec.root, readFile ?? readBytes, report);
    }
    plan = settlePlan({ spec, api, settings }, outputs, report);
    if (findsEntries && !findings.hasErrors)
      plan = await withFoundEntries(plan, outputs);
    inspect?.(plan, report);
  }
  const locate: Reading["locate"] = (at) => documents.locate(at);
  const diagnostics = findings.diagnostics(locate);
  if (plan && usage && !findings.hasErrors) {
    // Loaded only now, since it needs the compiler.
    const { selectUsed } = await import("./used/select.js");
    const used = selectUsed(plan, usage);
    diagnostics.push(...used.diagnostics);
    plan = narrowPlan(plan, used.selection);
  }
  const hasErrors = diagnostics.some(({ severity }) => severity === "error");
  return {
    diagnostics,
    files: documents.files,
    locate,
    plan: hasErrors ? undefined : plan,
  };
}
