import type { OperationPlan } from "../plan/plan.js";
import type { Kit } from "./output.js";

/** The module of each tag in a folder. That of a large tag is made to export its parts. */
export function tagModules(
  operations: readonly OperationPlan[],
  folder: string,
  kit: Kit,
): string[] {
  const files = new Map(operations.map(({ part, file }) => [part, file]));
  for (const part of [...files.keys()].sort()) {
    const file = files.get(part)!;
    if (part !== file)
      kit.module(`${folder}/${file}`).reexportAll(`${folder}/${part}`);
  }
  return [...new Set(files.values())].map((file) => `${folder}/${file}`).sort();
}
