import type { Operation } from "../model/api.js";
import { visitSchema } from "../model/walk.js";
import { kebabCase } from "../text/words.js";
import type { DefinitionPlan } from "./plan.js";

/** About as many schemas and properties as one file should hold. Small files are quick to format and to review. */
const FILE_WEIGHT = 1500;

/** A family of names gets a file of its own from this weight on. */
const FAMILY_WEIGHT = 300;

interface Entry {
  readonly id: string;
  /** The initial of its name, then each word. */
  readonly steps: readonly string[];
  readonly weight: number;
}

function weightOf(entries: readonly Entry[]): number {
  return entries.reduce((sum, { weight }) => sum + weight, 0);
}

/** Splits by the names' beginnings, so that a schema's file can be told from its name and seldom changes. */
function assign(
  entries: readonly Entry[],
  depth: number,
  files: Map<string, string>,
): void {
  const { steps } = entries[0]!;
  const file = depth === 1 ? steps[0]! : steps.slice(1, depth).join("-");
  for (const { id } of entries) files.set(id, file);
  if (weightOf(entries) <= FILE_WEIGHT) return;
  const families = new Map<string, Entry[]>();
  for (const entry of entries) {
    const step = entry.steps[depth];
    if (step !== undefined)
      families
        .set(step, families.get(step) ?? [])
        .get(step)!
        .push(entry);
  }
  for (const family of families.values()) {
    if (depth === 0 || weightOf(family) >= FAMILY_WEIGHT)
      assign(family, depth + 1, files);
  }
}

/** Windows has no file of these names. */
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/** Where each definition goes: `types.ts` and `validators.ts`, which are folders for a large API. */
export function layOutDefinitions(
  definitions: readonly Omit<DefinitionPlan, `${string}Module`>[],
): DefinitionPlan[] {
  const entries = definitions.map(({ id, schema, names }): Entry => {
    const words = (kebabCase(names.type) || "other").split("-");
    let weight = 3;
    visitSchema(schema, () => weight++);
    return { id, steps: [words[0]![0]!, ...words], weight };
  });
  const files = new Map<string, string>();
  if (entries.length > 0) assign(entries, 0, files);
  return definitions.map((definition) => {
    const file = files.get(definition.id)!.replace(DEVICE, "$&-schemas");
    const suffix = file && `/${file}`;
    return {
      ...definition,
      typesModule: `types${suffix}`,
      validatorsModule: `validators${suffix}`,
    };
  });
}

/** Tags that give the same file name share the file, so no two names differ only in case. */
export function operationFile({ tags: [tag] }: Operation): string {
  const name = tag === undefined ? "default" : kebabCase(tag) || "other";
  return name.replace(DEVICE, "$&-operations");
}
