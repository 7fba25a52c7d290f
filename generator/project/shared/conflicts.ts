// Says why two APIs read a common schema differently.
import { isDeepStrictEqual } from "node:util";
import type { Plan } from "../../plan/plan.js";
import type { Copy } from "../../plan/shared/copies.js";
import { shapeOf, type Conflict } from "../../plan/shared/settle.js";
import type { Diagnostic } from "../../support/diagnostics/diagnostic.js";
import { Findings } from "../../support/diagnostics/findings.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { shown } from "../../support/paths.js";
import { OPTIONS, type OptionRow, type Settings } from "../options.js";
import type { Read } from "./peers.js";

const SHAPING = OPTIONS.filter(({ shapesSchemas }) => shapesSchemas);

function valueOf({ plan }: Copy, { name }: OptionRow): unknown {
  return plan.settings[name as keyof Plan["settings"]];
}

/** An option that differs is to blame only if a copy would be another without it. */
function blamer(read: Read): (conflict: Conflict) => Promise<string[]> {
  const plansWithout = new Map<Plan, Map<OptionRow, Plan | undefined>>();
  const dependsOn = async (copy: Copy, option: OptionRow): Promise<boolean> => {
    if (isDeepStrictEqual(valueOf(copy, option), option.default)) return false;
    const plans = plansWithout.get(copy.plan) ?? new Map();
    plansWithout.set(copy.plan, plans);
    if (!plans.has(option)) {
      const settings = { ...copy.plan.settings, [option.name]: option.default };
      plans.set(option, (await read(settings as Settings)).plan);
    }
    const plan: Plan | undefined = plans.get(option);
    const definition = plan?.definition(copy.definition.id);
    return (
      !plan || !definition || shapeOf({ plan, definition }) !== shapeOf(copy)
    );
  };
  return async ([one, other]) => {
    const blamed: string[] = [];
    for (const option of SHAPING) {
      if (isDeepStrictEqual(valueOf(one, option), valueOf(other, option)))
        continue;
      if ((await dependsOn(one, option)) || (await dependsOn(other, option)))
        blamed.push(option.name);
    }
    return blamed;
  };
}

/** An error where options make the difference, and a warning where the specs do. */
export async function explainConflicts(
  conflicts: readonly Conflict[],
  read: Read,
): Promise<Diagnostic[]> {
  const blame = blamer(read);
  const diagnostics: Diagnostic[] = [];
  for (const conflict of conflicts) {
    const [{ plan, definition }] = conflict;
    const specs = conflict.map(({ plan }) => shown(plan.settings.input));
    const subject = `${specs.join(" and ")} share ${quoted(definition.names.type)}`;
    const options = (await blame(conflict)).map(quoted).join(" and ");
    const findings = new Findings();
    const at = definition.schema.at ?? plan.spec.root;
    findings.report(
      options
        ? {
            code: "shared-conflict",
            at,
            message: `${subject}, but they differ in ${options}, and so would the schema.`,
            mend: `Give both APIs the same ${options}.`,
          }
        : {
            code: "unshared-schema",
            at,
            message: `${subject}, but it means something else to each. So each client declares it for itself, with the schemas that refer to it.`,
            mend: "Let both specs have the same version of OpenAPI, the same children of a discriminator, and files only in multipart bodies.",
          },
    );
    diagnostics.push(
      ...findings.diagnostics((place) => plan.spec.locate(place)),
    );
  }
  return diagnostics;
}
