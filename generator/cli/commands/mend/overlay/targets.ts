// The target of an action, which selects a node only while the spec says there what it said when the action was written.
import type { SpecNode } from "../../../../spec/load/node.js";
import { CONDITION_FIELD } from "../../../../spec/load/overlay.js";
import {
  distinction,
  filter,
  isScalar,
  segment,
  type Conditions,
} from "./conditions.js";

export interface Selection {
  readonly [CONDITION_FIELD]?: string;
  readonly target: string;
}

function isItem({ parent }: SpecNode): boolean {
  return Array.isArray(parent?.value);
}

/** The tests by which a member of a list is found. */
type Finder = (member: SpecNode) => string[];

function pathOf(node: SpecNode, find: Finder): string {
  if (!node.parent) return "$";
  const step = isItem(node) ? filter(find(node)) : segment(node.key);
  return pathOf(node.parent, find) + step;
}

/** Whether a node is one of the keywords whose keys are names. */
function holdsNames({ key, parent }: SpecNode): boolean {
  return (
    /^(properties|schemas|responses|content)$/.test(key) && !holdsNames(parent!)
  );
}

/** Whether a filter can stand for this step: no sibling has the keys that follow, and no new one is likely to. */
function canBeFiltered(step: SpecNode, keys: readonly string[]): boolean {
  const holder = step.parent!;
  if (keys.length === 0 || (holder.parent && !holdsNames(step))) return false;
  return holder
    .members()
    .every(
      (sibling) =>
        sibling.key === step.key ||
        isScalar(keys.reduce((at, key) => at.get(key), sibling).value),
    );
}

/**
 * Selects `node`, or what `suffix` leads to from it, if the node meets the conditions. A filter cannot ask for a
 * key, so it takes the place of a step further up: `Pet[?@.age.type == 'integer'].age` is `Pet.properties.age`.
 */
export function selectionOf(
  node: SpecNode,
  conditions: Conditions,
  suffix = "",
  find: Finder = distinction,
): Selection {
  const path = pathOf(node, find);
  const target = path + suffix;
  if (conditions("@").length === 0) return { target };
  const keys: string[] = [];
  for (let step = node; step.parent; step = step.parent) {
    if (isItem(step) || canBeFiltered(step, keys)) {
      const rest = keys.map(segment).join("");
      const own = isItem(step) ? find(step) : [];
      const tests = filter([...own, ...conditions(`@${rest}`)]);
      return { target: pathOf(step.parent, find) + tests + rest + suffix };
    }
    keys.unshift(step.key);
  }
  // The top of a file has no step above it.
  return { [CONDITION_FIELD]: `$${filter(conditions(path))}`, target };
}
