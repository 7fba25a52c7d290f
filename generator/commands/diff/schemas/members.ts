// Finds the counterpart of each member of a union in the other version.
import { briefShapes } from "../../../kit/brief-type.js";
import {
  programKind,
  propertiesOf,
  tagsOf,
  type Shape,
} from "../../../model/alternatives.js";
import { pairBy, type Pairing } from "../pairing.js";
import { canonical, type Side, type Versions } from "../versions.js";

interface Traits {
  readonly tags: ReadonlyMap<string, string>;
  readonly features: ReadonlySet<string>;
}

function traitsOf(shape: Shape, versions: Versions, side: Side): Traits {
  const features = propertiesOf(shape).flatMap(({ name, schema, required }) => [
    name,
    `${name} ${required} ${versions.fingerprint(schema, side)}`,
  ]);
  if (shape.kind !== "object") {
    features.push(programKind(shape), briefShapes([shape], versions[side]));
  }
  const tags = tagsOf(shape, versions[side].api.definitions);
  return {
    tags: new Map(tags.map(([name, value]) => [name, canonical(value)])),
    features: new Set(features),
  };
}

/** Zero for members that have nothing in common, or whose tags differ. */
function likeness(before: Traits, after: Traits): number {
  const tags = [...before.tags].filter(([name]) => after.tags.has(name));
  if (tags.some(([name, value]) => after.tags.get(name) !== value)) return 0;
  const common = [...before.features].filter((one) => after.features.has(one));
  const total = before.features.size + after.features.size;
  return tags.length + (total === 0 ? 1 : (2 * common.length) / total);
}

/** Pairs members by value, by name, by what they say and last by likeness, never by position. */
export function pairMembers(
  before: readonly Shape[],
  after: readonly Shape[],
  versions: Versions,
): Pairing<Shape> {
  const { pairs, removed, added } = pairBy(
    before,
    after,
    (shape) => (shape.kind === "literal" ? canonical(shape.value) : undefined),
    ({ id, kind }, side) =>
      id === undefined ? undefined : `${kind} ${versions.typeName(id, side)}`,
    ({ kind, parts, rules }, side) =>
      kind === "literal"
        ? undefined
        : `${kind} ${[...parts, ...rules].map((part) => versions.fingerprint(part, side)).sort()}`,
  );
  const withTraits = (shapes: Shape[], side: Side): [Shape, Traits][] =>
    shapes
      .filter(({ kind }) => kind !== "literal")
      .map((shape) => [shape, traitsOf(shape, versions, side)]);
  const isAlone = (shape: Shape, among: readonly Shape[]): boolean =>
    among.every((other) => other === shape || other.kind !== shape.kind);
  const newcomers = withTraits(added, "after");
  const candidates = withTraits(removed, "before")
    .flatMap(([old, traits]) =>
      newcomers
        .filter(([shape]) => shape.kind === old.kind)
        .map(([shape, others]) => {
          const alone = isAlone(old, before) && isAlone(shape, after);
          return { old, shape, score: alone ? 1 : likeness(traits, others) };
        }),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const taken = new Set<Shape>();
  for (const { old, shape } of candidates) {
    if (taken.has(old) || taken.has(shape)) continue;
    taken.add(old).add(shape);
    pairs.push([old, shape]);
  }
  return {
    pairs,
    removed: removed.filter((shape) => !taken.has(shape)),
    added: added.filter((shape) => !taken.has(shape)),
  };
}
