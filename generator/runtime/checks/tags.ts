// The two ends of the `switch` that picks a union's member by its tag.
import { isOneOf } from "./enums.js";
import { nearestOf, trialsOf } from "./nearest.js";
import { own } from "./objects.js";
import { required } from "./properties.js";
import { choose, walker, type Check } from "./walk.js";

function isScalar(tag: unknown): tag is string | number | boolean {
  return tag !== undefined && typeof tag !== "object";
}

/** Gives the tag back, and tells a walker which member it names. */
export function tagged(property: string, tag: unknown): unknown {
  if (walker && isScalar(tag)) choose({ property, tag });
  return tag;
}

/** Checks an object whose tag names no member as the one that takes all others. */
export function otherTag(
  value: Record<string, unknown>,
  property: string,
  index: number,
  member: Check,
): boolean {
  if (isScalar(own(value, property))) walker?.trail?.choices.pop();
  choose({ index });
  return member(value);
}

/** Fails an object whose tag names no member. A thorough walker goes on with the nearest one. */
export function unknownTag(
  value: Record<string, unknown>,
  property: string,
  tags: readonly unknown[],
  members: readonly Check[],
): boolean {
  if (!walker) return false;
  const tag = own(value, property);
  const isNew = isScalar(tag);
  if (isNew) walker.trail?.choices.pop();
  const failTag = (): boolean =>
    required(property, tag, (other) => isOneOf(other, tags));
  if (!walker.isThorough || walker.stopsAtUnions) return failTag();
  const nearest = nearestOf(trialsOf(value, members));
  if (isNew || !nearest) failTag();
  const index = nearest?.index ?? 0;
  choose(isNew ? { index, isGuess: true } : { index });
  return members[index]!(value);
}
