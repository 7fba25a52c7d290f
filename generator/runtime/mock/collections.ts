import { canonical } from "../checks/equality.js";
import { between, clamp, fork, pick, randomFrom } from "./random.js";
import {
  all,
  alternatives,
  keywordsOf,
  type Keywords,
  type Parts,
  type Shape,
  type Spot,
} from "./shape.js";

/** The spot of one among `siblings` members, which share the room. */
function inside(spot: Spot, key: string | number, siblings: number): Spot {
  return {
    ...spot,
    seed: fork(spot.seed, key),
    label: typeof key === "string" ? key : spot.label,
    path: [...spot.path, key],
    room: spot.room / Math.max(2, siblings),
  };
}

export function buildArray(parts: Parts, spot: Spot): unknown[] | undefined {
  const random = randomFrom(spot.seed);
  const min = Math.max(0, ...all(parts, "minItems"));
  const max = Math.min(...all(parts, "maxItems"));
  const prefix = Math.max(
    0,
    ...all(parts, "prefixItems").map(({ length }) => length),
  );
  const usual =
    spot.room < 1
      ? 0
      : spot.wild
        ? between(random, 0, prefix + 4)
        : prefix || 2;
  const owed = parts.flatMap(({ contains, minContains = 1 }) =>
    contains ? [{ shape: contains, count: minContains }] : [],
  );
  const unique = all(parts, "uniqueItems").length > 0;
  const seen = new Set<string>();
  const items: unknown[] = [];

  function next(extra: readonly Shape[]): unknown {
    const index = items.length;
    const shapes = parts.flatMap(
      (part) => part.prefixItems?.[index] ?? part.items ?? [],
    );
    const place = inside(spot, index, Math.max(min, usual));
    for (let tries = 0; tries < 20 + 10 * index; tries++) {
      const item = spot.build([...shapes, ...extra], {
        ...place,
        seed: fork(place.seed, tries),
        examples: spot.examples && tries === 0 && index <= prefix,
        wild: spot.wild || tries > 10,
      });
      if (item === undefined || !unique || !seen.has(canonical(item)))
        return item;
    }
    return undefined;
  }

  const examplesBefore = spot.examplesUsed();
  while (items.length < max) {
    const debts = owed.filter(({ count }) => count > 0);
    const needed = items.length < min || debts.length > 0;
    // After an example, a made-up item would look out of place.
    const exemplary =
      items.length >= prefix && spot.examplesUsed() > examplesBefore;
    if (!needed && (items.length >= usual || exemplary)) break;
    let item: unknown;
    for (const paid of debts.length > 0 ? [debts, debts.slice(0, 1)] : []) {
      item = next(paid.map(({ shape }) => shape));
      if (item === undefined) continue;
      for (const debt of paid) debt.count--;
      break;
    }
    if (item === undefined && (debts.length === 0 || items.length < prefix)) {
      // `maxContains` may forbid one more match, so items that do not match are tried first.
      const others = owed.map(({ shape }) => ({
        check: (value: unknown) => !keywordsOf(shape).check?.(value),
      }));
      item = next(others);
      if (item === undefined && others.length > 0) item = next([]);
    }
    if (item === undefined) break;
    if (unique) seen.add(canonical(item));
    items.push(item);
  }
  return items.length >= min && owed.every(({ count }) => count <= 0)
    ? items
    : undefined;
}

function keysOf(parts: Parts, keyword: "required" | "optional"): string[] {
  return [...new Set(all(parts, keyword).flatMap(Object.keys))];
}

export function declaredKeys(parts: Parts): string[] {
  return [
    ...new Set([...keysOf(parts, "required"), ...keysOf(parts, "optional")]),
  ];
}

/** All that one part asks of the value under a key. */
function shapesAt(part: Keywords, key: string): Shape[] {
  const shapes = [
    ...[part.required, part.optional].flatMap((own) =>
      own && Object.hasOwn(own, key) ? [own[key]!] : [],
    ),
    ...(part.patternProperties ?? []).flatMap(([pattern, shape]) =>
      pattern.test(key) ? [shape] : [],
    ),
  ];
  return shapes.length > 0 ? shapes : [part.additionalProperties ?? "unknown"];
}

/**
 * Builds an object around the `given` members. With `apart`, it also gets a member that each schema under
 * `not` refuses: the last resort for a `oneOf` whose members accept each other's values.
 */
export function buildObject(
  parts: Parts,
  spot: Spot,
  given: object,
  apart: boolean,
): object | undefined {
  const random = randomFrom(spot.seed);
  const min = Math.max(0, ...all(parts, "minProperties"));
  const max = Math.min(...all(parts, "maxProperties"));
  const names = all(parts, "propertyNames");
  const declared = declaredKeys(parts);
  const members = new Map<string, unknown>();
  const settled = new Map<string, unknown>(Object.entries(given));

  function add(key: string, ...extra: Shape[]): boolean {
    if (members.has(key)) return true;
    const place = inside(spot, key, declared.length);
    const shapes = [...parts.flatMap((part) => shapesAt(part, key)), ...extra];
    if (
      names.length > 0 &&
      spot.build([{ enum: [key] }, ...names], place) === undefined
    )
      return false;
    const value = settled.has(key)
      ? settled.get(key)
      : spot.build(shapes, place);
    if (value !== undefined) members.set(key, value);
    return value !== undefined;
  }

  // A required member that is given as `undefined` is left for the guard to report.
  if (!keysOf(parts, "required").every((key) => add(key) || settled.has(key)))
    return undefined;
  for (const [key, value] of settled)
    if (value !== undefined) members.set(key, value);
  const optional = keysOf(parts, "optional");
  for (const key of spot.room < 1 ? [] : optional) {
    if (members.size < max && (!spot.wild || random() < 0.5)) add(key);
  }
  for (const key of optional) if (members.size < min) add(key);

  const patterns = all(parts, "patternProperties").flatMap((rules) =>
    rules.map(([pattern]) => ({ pattern })),
  );
  const described =
    patterns.length > 0 ||
    all(parts, "additionalProperties").some((shape) => shape !== "never");
  const isMap =
    declared.length === 0 && settled.size === 0 && described && spot.room >= 1;
  const size = clamp(
    spot.wild && random() < 0.3 ? members.size + 1 : isMap ? 2 : 0,
    min,
    max,
  );
  for (let tries = 0; members.size < size && tries < 10 * size; tries++) {
    const naming =
      patterns.length > 0 && tries % 4 < 3 ? [pick(random, patterns)] : [];
    const place = {
      ...spot,
      seed: fork(spot.seed, tries),
      label: "",
      examples: false,
    };
    const key = spot.build(["string", ...names, ...naming], place);
    if (typeof key === "string") add(key);
  }

  for (const rival of apart
    ? alternatives([{ anyOf: all(parts, "not") }], (members) => members)
    : []) {
    const foreign = declaredKeys(rival).filter(
      (key) => !declared.includes(key),
    );
    if (foreign.length > 0)
      add(pick(random, foreign), { enum: [null, false, 0] });
  }
  return settled.size > 0 || (members.size >= min && members.size <= max)
    ? Object.fromEntries(members)
    : undefined;
}
