import type { Alternative } from "../../../../model/alternatives.js";
import {
  programCheck,
  writtenWireCheck,
} from "../../../../model/checks/evaluate.js";
import type { Schema } from "../../../../model/schema.js";
import type { Impact } from "../change.js";
import { isSpelledOut, type Site } from "../sites.js";
import type { Versions } from "../versions.js";

/** The ids of an old definition and of the new one that took its place. */
export type Link = readonly [before: string, after: string];

/** A definition that the schema includes in both versions, at this point of a field's path. */
export interface Base {
  readonly link: Link;
  readonly offset: number;
}

export interface Difference {
  readonly field: string;
  readonly message: string;
  readonly impact: Impact;
  /** Where it may have been inherited from. */
  readonly bases: readonly Base[];
  readonly sites: readonly Site[];
}

/** The nearest place that holds the values that are compared. */
export type Holder = Pick<Site, "places" | "depth" | "isBorrowed">;

/** What one comparison found. It stops at the definitions in `links`, which are compared once for all. */
export interface Findings {
  readonly differences: Difference[];
  readonly links: Link[];
}

/** Where a comparison of two schemas stands. */
export interface Cursor {
  readonly versions: Versions;
  readonly findings: Findings;
  readonly field: string;
  readonly bases: readonly Base[];
  readonly holder: Holder;
  /** The new schema of the holder's values. */
  readonly schema: Schema;
  /** The parts of the old definitions on the way here that the new version no longer leads to. */
  readonly borrowed: readonly Schema[];
  /** The pairs of schemas on the way here, which is how recursion ends. */
  readonly trail: readonly string[];
  /** How often each pair was entered. */
  readonly visits: Map<string, number>;
  /** Inside `if`, `not` and their like, where a property constrains values and is no part of a type. */
  readonly inRule?: boolean;
  /** Set by `trial`, whose findings are not reported. */
  readonly onTrial?: boolean;
  readonly compare: (before: Schema, after: Schema, cursor: Cursor) => void;
}

/** Compares one aspect of an old alternative and a new one. */
export type Comparer = (
  alternatives: readonly Alternative[],
  cursor: Cursor,
) => void;

/** Whether a value is known to pass the new schema. */
function passes({ schema, versions }: Cursor): Site["admits"] {
  const { definitions } = versions.after.api;
  return (value) =>
    isSpelledOut(value) &&
    programCheck(schema, definitions)(value) &&
    writtenWireCheck(schema, definitions)(value);
}

/** Each of `sites` says how it differs from the usual one, where the holder allows other values. */
export function note(
  cursor: Cursor,
  impact: Impact,
  message: string,
  ...sites: Partial<Site>[]
): void {
  const { field, bases, holder, inRule } = cursor;
  const usual: Site = {
    ...holder,
    aspect: inRule ? "constraint" : "value",
    impact,
    admits: passes(cursor),
  };
  cursor.findings.differences.push({
    field,
    message,
    impact,
    bases,
    sites:
      inRule || sites.length === 0
        ? [usual]
        : sites.map((site) => ({ ...usual, ...site })),
  });
}

/** The holder of what these objects of the old version declare. */
export function holderIn(
  cursor: Cursor,
  owners: readonly Schema[],
  places: Holder["places"],
): Holder {
  const isBorrowed =
    cursor.holder.isBorrowed ||
    owners.every((owner) => cursor.borrowed.includes(owner));
  return { places, isBorrowed };
}

/** Enters a property. Within a rule the holder stays, since code meets the rule there. */
export function insideProperty(
  cursor: Cursor,
  step: string,
  holder: Holder,
): Cursor {
  return {
    ...inside(cursor, step),
    holder: cursor.inRule ? cursor.holder : holder,
  };
}

/** Enters the items of an array, or the values of a map. */
export function insideItems(cursor: Cursor, step: string): Cursor {
  const depth = (cursor.holder.depth ?? 0) + (cursor.inRule ? 0 : 1);
  return { ...inside(cursor, step), holder: { ...cursor.holder, depth } };
}

export function inside(cursor: Cursor, step: string): Cursor {
  return { ...cursor, field: cursor.field + step };
}

export function insideRule(cursor: Cursor, rule: string): Cursor {
  return { ...inside(cursor, `(${rule})`), inRule: true };
}

/** Runs a comparison whose findings are returned and not kept. */
export function trial(cursor: Cursor, run: (cursor: Cursor) => void): Findings {
  const findings: Findings = { differences: [], links: [] };
  run({ ...cursor, findings, visits: new Map(), onTrial: true });
  return findings;
}
