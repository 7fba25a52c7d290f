// Tells the members of a union apart, and finds each one's counterpart in the other version.
import { literal, typeKey } from "../../emit/text.js";
import type { Json } from "../../model/json.js";
import {
  itemOf,
  partsOf,
  programKind,
  propertiesOf,
  shapesOf,
  type Shape,
} from "../../model/shapes.js";
import { byText } from "../../names/words.js";
import { pairBy, type Pairing } from "../pairing.js";
import { canonical, type Side, type Versions } from "../versions.js";

const MOST_NAMED = 8;

function abridged(items: readonly string[], separator: string): string {
  const rest = items.length - MOST_NAMED;
  const more = rest > 0 ? [`${rest} more`] : [];
  return [...items.slice(0, MOST_NAMED), ...more].join(separator);
}

/** The properties that have one possible value, and that value. */
function tagsOf(shape: Shape, versions: Versions, side: Side): [string, Json][] {
  return propertiesOf(shape)
    .flatMap(({ name, schema }): [string, Json][] => {
      const [only, ...others] = shapesOf(
        schema,
        versions[side].api.definitions,
      ).filter(({ open }) => !open);
      return only?.kind === "literal" && others.length === 0
        ? [[name, only.value!]]
        : [];
    })
    .sort(([a], [b]) => byText(a, b));
}

function describeOne(
  shape: Shape,
  versions: Versions,
  side: Side,
  nested: boolean,
): string {
  if (shape.kind === "literal") return literal(shape.value!);
  if (shape.open) return `any other ${shape.kind}`;
  if (shape.id !== undefined) return versions.typeName(shape.id, side);
  if (shape.kind === "array" && !nested) {
    const { definitions } = versions[side].api;
    const items = shapesOf(itemOf(shape, Infinity), definitions);
    const text = describe(items, versions, side, true);
    return text.includes(" | ") ? `(${text})[]` : `${text}[]`;
  }
  if (shape.kind === "object") {
    const [tag] = tagsOf(shape, versions, side);
    if (tag) return `{ ${typeKey(tag[0])}: ${literal(tag[1])} }`;
    const keys = propertiesOf(shape).map(({ name }) => typeKey(name));
    if (keys.length > 0) return `{ ${abridged(keys.sort(), ", ")} }`;
  }
  const kind = programKind(shape);
  const whole = partsOf(shape, "number").some((part) => part.integer);
  return kind === "number" && whole ? "integer" : kind;
}

/** A short type for a message, such as `Cat | Dog | null`. */
export function describe(
  shapes: readonly Shape[],
  versions: Versions,
  side: Side,
  nested = false,
): string {
  const names = new Set(
    shapes.map((shape) => describeOne(shape, versions, side, nested)),
  );
  if (names.has("true") && names.has("false")) {
    names.add("boolean").delete("true");
    names.delete("false");
  }
  return abridged([...names].sort(), " | ") || "never";
}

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
    features.push(
      programKind(shape),
      describeOne(shape, versions, side, false),
    );
  }
  const tags = tagsOf(shape, versions, side);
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
