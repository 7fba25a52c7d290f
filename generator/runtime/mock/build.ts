import { buildArray, buildObject, declaredKeys } from "./collections.js";
import { fork, randomFrom, rotated } from "./random.js";
import { buildNumber, buildString, fits } from "./scalars.js";
import {
  all,
  alternatives,
  type Keywords,
  type Kind,
  type Parts,
  type Shape,
  type Spot,
} from "./shape.js";

/** A mock that cannot be made as asked. The message says what to mend. */
export class MockError extends Error {
  override readonly name = "MockError";
}

/** Bounds on the search, so that it ends on a schema that nothing satisfies. */
const MAX_STEPS = 100_000;
const MAX_DEPTH = 100;
const ROUNDS = 24;
const ROOM = 2000;

const KINDS: readonly Kind[] = [
  "string",
  "integer",
  "number",
  "boolean",
  "object",
  "array",
  "null",
];
const HINTS: readonly (readonly [Kind, RegExp])[] = [
  ["object", /^(required|optional|property)|Properties$/],
  ["array", /items$|contains$/i],
  ["number", /imum$|^multipleOf$/],
];

export function isPlainObject(
  value: unknown,
): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** The types to try. Where none is declared, the one that the keywords speak of comes first. */
function kindsOf(parts: Parts, spot: Spot): readonly Kind[] {
  const declared = all(parts, "type");
  if (declared.length > 0) return declared.slice(0, 1);
  if (spot.wild) return rotated(randomFrom(spot.seed), KINDS);
  const keywords = parts.flatMap(Object.keys);
  const hinted = HINTS.filter(([, hint]) =>
    keywords.some((keyword) => hint.test(keyword)),
  );
  return [...new Set([...hinted.map(([kind]) => kind), ...KINDS])];
}

function buildKind(
  kind: Kind,
  parts: Parts,
  spot: Spot,
  given: object,
  apart: boolean,
): unknown {
  switch (kind) {
    case "object":
      return buildObject(parts, spot, given, apart);
    case "array":
      return buildArray(parts, spot);
    case "string":
      return buildString(parts, spot);
    case "integer":
    case "number":
      return buildNumber([...parts, { type: kind }], spot);
    case "boolean":
      return randomFrom(spot.seed)() < 0.5;
    case "null":
      return null;
    case "binary":
      return new Blob([`mock ${spot.seed}\n`]);
  }
}

/** The examples that speak of the whole value, and not of one side of an `allOf`. */
function examplesIn(parts: Parts): unknown[] {
  const sides = parts.filter((part) => part.required ?? part.optional);
  return parts
    .filter(
      (part) =>
        "example" in part &&
        (!part.type || sides.every((side) => side === part)),
    )
    .map((part) => part.example)
    .filter((example) => fits(parts, example));
}

function withMembers(value: unknown, given: object | undefined): unknown {
  if (!given) return value;
  if (!isPlainObject(value)) return undefined;
  const members = Object.entries({ ...value, ...given });
  return Object.fromEntries(
    members.filter(([, member]) => member !== undefined),
  );
}

/** The spot from inside the named schemas among `parts`. A recursion gets no more than it requires. */
function entered(parts: Parts, spot: Spot): Spot {
  const names = all(parts, "name");
  if (names.length === 0) return spot;
  return {
    ...spot,
    seed: fork(spot.seed, names.at(-1)!),
    within: [...spot.within, ...names],
    path: [],
    room: names.some((name) => spot.within.includes(name)) ? 0 : spot.room,
  };
}

function isUnion(part: Keywords): boolean {
  return (part.anyOf ?? part.oneOf) !== undefined;
}

/** A place that has no value, and whether a `oneOf` there refused every candidate. */
type Stuck = Spot & { readonly oneOf?: boolean };

/** One search for a value: it builds candidates, plain ones first, until the checks accept one. */
class Search {
  steps = 0;
  examplesUsed = 0;
  /** The innermost place that has no value. */
  stuck: Stuck | undefined;
  /** The first candidate that held the given members, and was refused. */
  refused: unknown;

  build(shapes: readonly Shape[], spot: Spot, given?: object): unknown {
    let stuck: Stuck | undefined;
    // Overrides choose the members of a union that declare them, if any does.
    let isChosen = false;
    let retry = spot.within.length < MAX_DEPTH;
    for (let round = 0; retry && round < ROUNDS; round++) {
      // Only a refusal is worth another round: a member that has no value now will have none then.
      retry = given !== undefined && round === 0;
      const start: Spot = {
        ...spot,
        seed: round === 0 ? spot.seed : fork(spot.seed, round),
        examples: spot.examples && round === 0,
        room: round === 2 ? 0 : round > 2 ? Math.max(spot.room, 1) : spot.room,
        wild: spot.wild || round > 2,
      };
      for (const parts of alternatives(shapes, (members, outer) =>
        this.order(members, entered(outer, start)),
      )) {
        const here = entered(parts, start);
        if (++this.steps > MAX_STEPS) break;
        if (given && (round === 0 || isChosen)) {
          if (!declares(parts, given)) continue;
          isChosen = true;
        }
        this.stuck = undefined;
        for (const value of this.candidates(parts, here, given, round)) {
          if (value === undefined) continue;
          if (all(parts, "check").every((check) => check(value))) {
            this.stuck = undefined;
            return value;
          }
          if (given) this.refused ??= value;
          this.stuck = undefined;
          retry = true;
        }
        // A refusal is the fault of the union, if there is one, and not of the member that was tried.
        const union = retry ? parts.findIndex(isUnion) : -1;
        stuck ??=
          this.stuck ??
          (union < 0
            ? here
            : {
                ...entered(parts.slice(0, union + 1), start),
                oneOf: !!parts[union]?.oneOf,
              });
      }
    }
    this.stuck = stuck ?? spot;
    return undefined;
  }

  /** The members of a union in the order to try them. `null` says least, so it comes last. */
  private order(members: readonly Shape[], spot: Spot): readonly Shape[] {
    if (++this.steps > MAX_STEPS) return [];
    if (spot.room < 1) return members;
    const turned = spot.examples
      ? members
      : rotated(randomFrom(fork(spot.seed, "union")), members);
    return [
      ...turned.filter((member) => member !== "null"),
      ...turned.filter((member) => member === "null"),
    ];
  }

  private *candidates(
    parts: Parts,
    spot: Spot,
    given: object | undefined,
    round: number,
  ): Generator<unknown> {
    if (spot.examples) yield* this.examples(parts, given);
    const listed = all(parts, "enum")[0];
    if (listed) {
      const values = rotated(randomFrom(spot.seed), listed).filter((value) =>
        fits(parts, value),
      );
      values.sort((a, b) => Number(a === null) - Number(b === null));
      for (const value of values)
        yield withMembers(structuredClone(value), given);
      return;
    }
    for (const kind of kindsOf(parts, spot)) {
      if (given && kind !== "object") continue;
      const value = buildKind(
        kind,
        parts,
        spot,
        given ?? {},
        round >= ROUNDS / 2,
      );
      yield value;
      // Another type would be valid too, but it is not what the keywords had in mind.
      if (value !== undefined && round < 3 && parts.length > 1) break;
      if (value === undefined && round === 0)
        yield* this.examples(parts, given);
    }
    if (round === 3) yield* this.examples(parts, given);
  }

  private *examples(
    parts: Parts,
    given: object | undefined,
  ): Generator<unknown> {
    // The example of a union may belong to another member than the overrides do.
    const last = given ? parts.map(isUnion).lastIndexOf(true) : -1;
    for (const example of examplesIn(parts.slice(last + 1))) {
      this.examplesUsed++;
      yield withMembers(structuredClone(example), given);
    }
  }
}

/** Whether the parts name each given member, and list its value where they list any. */
function declares(parts: Parts, given: object): boolean {
  const keys = declaredKeys(parts);
  const owners = [...all(parts, "required"), ...all(parts, "optional")];
  return Object.entries(given).every(([key, value]) => {
    const shapes = owners.flatMap((owner) =>
      Object.hasOwn(owner, key) ? [owner[key]!] : [],
    );
    const ways = [...alternatives(shapes, (members) => members)];
    const tagged = ways.every((way) => all(way, "enum").length > 0);
    const listed = ways.some((way) => fits(way, value));
    return (
      keys.length === 0 ||
      (keys.includes(key) && (!tagged || listed || value === undefined))
    );
  });
}

export interface Wish {
  /** What the value is, for an error. */
  readonly subject: string;
  /** 0 takes the spec's examples where there are any. Other seeds take them only as a last resort. */
  readonly seed: number;
  /** Members that the value, an object, must have. */
  readonly given?: object;
}

/**
 * A value that passes the checks of its shapes. Where the given members rule that out, it is one that
 * holds them, for the caller's guard to explain.
 */
export function buildValue(
  shapes: readonly Shape[],
  { subject, seed, given }: Wish,
): unknown {
  let stuck: Stuck | undefined;
  for (const room of [ROOM, 0]) {
    const search = new Search();
    const spot: Spot = {
      seed: fork(0, seed),
      label: "",
      within: [],
      path: [],
      room,
      examples: seed === 0,
      wild: false,
      build: (inner, place) => search.build(inner, place),
      examplesUsed: () => search.examplesUsed,
    };
    const value = search.build(shapes, spot, given);
    if (value !== undefined) return value;
    if (search.refused !== undefined) return search.refused;
    stuck ??= search.stuck;
  }
  const schema = stuck?.within.at(-1) ?? subject;
  const place = stuck?.path.length
    ? `${stuck.path.join(".")} in ${schema}`
    : schema;
  const mend = stuck?.oneOf
    ? "No value that was tried matches exactly one member of its oneOf. If only `format` tells them apart, turn on `formats`."
    : "Add one to the spec, or pass the value as an override.";
  throw new MockError(
    `Cannot build a valid value for ${subject}: ${place} needs an example. ${mend}`,
  );
}
