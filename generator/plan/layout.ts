import { groupBy } from "../support/collections.js";
import { schemasIn } from "../model/inventory.js";
import { kebabCase } from "../support/words.js";
import type { DefinitionPlan } from "./plan.js";

/** About as many schemas and properties as one file should hold. Small files are quick to format and to review. */
const FILE_WEIGHT = 1500;

/** In a large API each first word has a file. Names that share more words get one from this weight on. */
const GROUP_WEIGHT = 300;

interface Declaration {
  readonly id: string;
  /** The words of its name. */
  readonly words: readonly string[];
  /** Roughly, the number of schemas that it is written with. */
  readonly weight: number;
}

export function weightOf(declarations: readonly { weight: number }[]): number {
  return declarations.reduce((sum, { weight }) => sum + weight, 0);
}

/** Splits by the names' beginnings, so that a schema's file can be told from its name and seldom changes. */
function assign(
  declarations: readonly Declaration[],
  depth: number,
  files: Map<string, string>,
): void {
  const { words } = declarations[0]!;
  const file = words.slice(0, depth).join("-");
  for (const { id } of declarations) files.set(id, file);
  if (weightOf(declarations) <= FILE_WEIGHT) return;
  const byWord = groupBy(declarations, (one) => one.words[depth]);
  for (const group of byWord.values()) {
    if (depth === 0 || weightOf(group) >= GROUP_WEIGHT)
      assign(group, depth + 1, files);
  }
}

/** Windows has no file of these names. */
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

export function isDevice(name: string): boolean {
  return DEVICE.test(name.toLowerCase().split(".")[0]!);
}

/** A file's name from any text. `kind` is added to the name of a device. */
export function fileName(text: string, kind: string): string {
  return (kebabCase(text) || "other").replace(DEVICE, `$&-${kind}`);
}

/** Where each definition goes: `types.ts` and `validators.ts`, which are folders for a large API. */
export function layOutDefinitions(
  definitions: readonly Omit<DefinitionPlan, `${string}Module`>[],
  spell: (name: string) => string,
): DefinitionPlan[] {
  const declarations = definitions.map(({ id, schema, names }): Declaration => {
    const words = (kebabCase(spell(names.type)) || "other").split("-");
    return { id, words, weight: 3 + schemasIn(schema, "any").length };
  });
  const files = new Map<string, string>();
  if (declarations.length > 0) assign(declarations, 0, files);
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
