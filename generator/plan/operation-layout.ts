// Which file declares each operation: that of its tag, or one below it where the tag is large.
import type { Operation } from "../model/api.js";
import { groupBy } from "../support/collections.js";
import { resourceSegments } from "../model/operation-words.js";
import { kebabCase } from "../support/words.js";
import { fileName, weightOf } from "./layout.js";
import type { OperationPlan } from "./plan.js";

/** A unit of weight is about five lines, so a file is split at about 2,000. */
const FILE_WEIGHT = 400;

/** The operations of one resource get a file of their own from this weight on. */
const RESOURCE_WEIGHT = 28;

type Unplaced = Omit<OperationPlan, "tagFile" | "file" | "module">;

/** Gives the words that a file's name is made of. */
type Spelling = (text: string) => string;

interface Member {
  readonly operation: Unplaced;
  /** The resources on its path, then the words of its name, which tell apart the calls of one path. */
  readonly steps: readonly string[];
  readonly weight: number;
}

/** Descriptions do not count, so that rewording one moves nothing. */
function memberOf(operation: Unplaced, file: string): Member {
  const { path, names, parameters, responses } = operation;
  const resources = resourceSegments(path)
    .map(kebabCase)
    .filter((segment) => segment !== "" && segment !== file);
  return {
    operation,
    steps: [...resources, ...kebabCase(names.call).split("-").filter(Boolean)],
    weight: 5 + parameters.length + responses.length,
  };
}

/** Splits by the paths' beginnings, so that an operation's file can be told from its path and seldom changes. */
function assign(
  members: readonly Member[],
  taken: readonly string[],
  files: Map<Unplaced, string>,
): void {
  for (const { operation } of members) files.set(operation, taken.join(" "));
  if (weightOf(members) <= FILE_WEIGHT) return;

  const groups = [...groupBy(members, ({ steps }) => steps[taken.length])];
  const isSmall = (group: Member[]): boolean =>
    weightOf(group) < RESOURCE_WEIGHT;
  const small = groups.flatMap(([, group]) => (isSmall(group) ? group : []));
  const smallOnesFit = weightOf(small) <= FILE_WEIGHT;
  for (const [step, group] of groups) {
    if (!smallOnesFit || !isSmall(group))
      assign(group, [...taken, step], files);
  }
}

/** Tags that give the same file name share the file, so no two names differ only in case. */
function tagFileOf({ tags: [tag] }: Operation, spell: Spelling): string {
  return tag === undefined ? "default" : fileName(spell(tag), "operations");
}

export function layOutOperations(
  operations: readonly Unplaced[],
  spell: Spelling,
): OperationPlan[] {
  const byTag = groupBy(operations, (one) => tagFileOf(one, spell));
  return [...byTag].flatMap(([tagFile, ofTag]) => {
    const files = new Map<Unplaced, string>();
    const members = ofTag.map((operation) => memberOf(operation, tagFile));
    assign(members, [], files);
    return ofTag.map((operation) => {
      const steps = files.get(operation)!;
      const file = steps
        ? `${tagFile}/${fileName(steps, "operations")}`
        : tagFile;
      return { ...operation, tagFile, file, module: `operations/${file}` };
    });
  });
}
