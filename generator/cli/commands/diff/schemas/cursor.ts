import type { Alternative } from "../../../../model/alternatives.js";
import type { Schema } from "../../../../model/schema.js";
import type { Impact } from "../change.js";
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
}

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

export function note(cursor: Cursor, impact: Impact, message: string): void {
  const { field, bases } = cursor;
  cursor.findings.differences.push({ field, message, impact, bases });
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
