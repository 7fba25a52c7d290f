// A client made in memory, so that the answer does not depend on what its folder holds.
import { emitFiles } from "../../../../kit/files/emit.js";
import type { Statement } from "../../../../kit/files/module.js";
import { StructureKind } from "../../../../kit/files/morph.js";
import { render } from "../../../../kit/files/render.js";
import { loadOutputs } from "../../../../outputs/index.js";
import { narrowPlan } from "../../../../plan/narrow.js";
import type { Settings } from "../../../../project/options.js";
import { selectUsed } from "../../../../project/used/select.js";
import { readUsage } from "../../../../project/used/usage.js";
import type { Plan } from "../../../../plan/plan.js";
import type { StandIn } from "../../../../project/program/index.js";

/** Only types matter here, and bodies and comments are most of a client. */
function declarationOf(statement: Statement): Statement {
  if (typeof statement === "string") return statement;
  return statement.kind === StructureKind.Function && statement.returnType
    ? { ...statement, docs: [], statements: [] }
    : statement;
}

/** The part of a plan that the sources import. A large API takes long to emit and to parse. */
export function usedPartOf(plan: Plan, settings: Settings): Plan {
  const usage = readUsage(settings);
  // A mock is told of operations by their names, as text.
  const hasMocks = usage.imports.some(({ modules }) =>
    modules.includes("mocks"),
  );
  return hasMocks ? plan : narrowPlan(plan, selectUsed(plan, usage).selection);
}

export async function standInFor(plan: Plan, folder: string): Promise<StandIn> {
  const files = new Map<string, () => string>();
  const outputs = await loadOutputs(plan.settings);
  for await (const [name, draft] of emitFiles(plan, outputs)) {
    files.set(name, () =>
      typeof draft === "string"
        ? draft
        : render(name, draft.map(declarationOf)),
    );
  }
  return { folder, files };
}
