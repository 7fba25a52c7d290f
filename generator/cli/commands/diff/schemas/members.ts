// Finds the counterpart of each member of a union in the other version.
import { briefAlternatives } from "../../../../kit/printers/brief-type.js";
import {
  programKind,
  propertiesOf,
  tagsOf,
  type Alternative,
} from "../../../../model/alternatives.js";
import { canonical } from "../../../../runtime/checks/equality.js";
import { pairBy, type Pairing } from "../pairing.js";
import { type Side, type Versions } from "../versions.js";

interface Traits {
  readonly tags: ReadonlyMap<string, string>;
  readonly features: ReadonlySet<string>;
}

function traitsOf(
  alternative: Alternative,
  versions: Versions,
  side: Side,
): Traits {
  const features = propertiesOf(alternative).flatMap(
    ({ name, schema, required }) => [
      name,
      `${name} ${required} ${versions.fingerprint(schema, side)}`,
    ],
  );
  if (alternative.kind !== "object") {
    features.push(
      programKind(alternative),
      briefAlternatives([alternative], versions[side]),
    );
  }
  const tags = tagsOf(alternative, versions[side].api.definitions);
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
  before: readonly Alternative[],
  after: readonly Alternative[],
  versions: Versions,
): Pairing<Alternative> {
  const { pairs, removed, added } = pairBy(
    before,
    after,
    (alternative) =>
      alternative.kind === "literal" ? canonical(alternative.value) : undefined,
    ({ id, kind }, side) =>
      id === undefined ? undefined : `${kind} ${versions.typeName(id, side)}`,
    ({ kind, schemas, rules }, side) =>
      kind === "literal"
        ? undefined
        : `${kind} ${[...schemas, ...rules].map((part) => versions.fingerprint(part, side)).sort()}`,
  );
  const withTraits = (
    alternatives: Alternative[],
    side: Side,
  ): [Alternative, Traits][] =>
    alternatives
      .filter(({ kind }) => kind !== "literal")
      .map((alternative) => [
        alternative,
        traitsOf(alternative, versions, side),
      ]);
  const isAlone = (
    alternative: Alternative,
    among: readonly Alternative[],
  ): boolean =>
    among.every(
      (other) => other === alternative || other.kind !== alternative.kind,
    );
  const newcomers = withTraits(added, "after");
  const candidates = withTraits(removed, "before")
    .flatMap(([old, traits]) =>
      newcomers
        .filter(([alternative]) => alternative.kind === old.kind)
        .map(([alternative, others]) => {
          const alone = isAlone(old, before) && isAlone(alternative, after);
          return {
            old,
            alternative,
            score: alone ? 1 : likeness(traits, others),
          };
        }),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const taken = new Set<Alternative>();
  for (const { old, alternative } of candidates) {
    if (taken.has(old) || taken.has(alternative)) continue;
    taken.add(old).add(alternative);
    pairs.push([old, alternative]);
  }
  return {
    pairs,
    removed: removed.filter((alternative) => !taken.has(alternative)),
    added: added.filter((alternative) => !taken.has(alternative)),
  };
}
