import type { OperationPlan } from "../plan/plan.js";
import type { Kit } from "./output.js";

/** The module of each tag in a folder. That of a large tag re-exports the files below it. */
export function tagModules(
  operations: readonly OperationPlan[],
  folder: string,
  kit: Kit,
): string[] {
  const tags = new Map(operations.map(({ file, tagFile }) => [file, tagFile]));
  for (const file of [...tags.keys()].sort()) {
    const tag = tags.get(file)!;
    if (file !== tag)
      kit.module(`${folder}/${tag}`).reexportAll(`${folder}/${file}`);
  }
  return [...new Set(tags.values())].map((tag) => `${folder}/${tag}`).sort();
}
