import { literal } from "../../../../kit/text/literals.js";
import type { Definitions, Notes, Schema } from "../../../../model/schema.js";
import { alternativesOf } from "../../../../model/alternatives.js";
import { resolve } from "../../../../model/walk.js";
import { canonical } from "../../../../runtime/checks/equality.js";
import { deprecation, forBoth, HARMLESS, NARROWED } from "../change.js";
import { type Versions } from "../versions.js";
import {
  note,
  type Base,
  type Cursor,
  type Findings,
  type Holder,
} from "./cursor.js";
import { continues } from "./alternatives.js";
import { compareUnions } from "./unions.js";

/** Types that refer to each other can be reached by exponentially many paths. A difference is named at no more than this. */
const MOST_VISITS = 20;

/** A schema's notes together with those of its bases, so that writing a base inline is no change. */
function notesOf(schema: Schema, definitions: Definitions): Notes {
  const included =
    schema.kind === "ref"
      ? [definitions.get(schema.id)!.schema]
      : schema.kind === "intersection"
        ? schema.members
        : [];
  const all = [
    schema.notes ?? {},
    ...included.map((part) => notesOf(part, definitions)),
  ];
  return {
    deprecated: all.some((notes) => notes.deprecated),
    default: all.find((notes) => notes.default !== undefined)?.default,
  };
}

function compareNotes(before: Schema, after: Schema, cursor: Cursor): void {
  const old = notesOf(before, cursor.versions.before.api.definitions);
  const now = notesOf(after, cursor.versions.after.api.definitions);
  if (old.deprecated !== now.deprecated) {
    const [verdict, message] = deprecation(now.deprecated);
    note(cursor, forBoth(verdict), message, {
      aspect: "existence",
      admits: undefined,
    });
  }
  if (canonical(old.default) !== canonical(now.default)) {
    const [from, to] = [old.default, now.default].map((value) =>
      value === undefined ? "none" : literal(value),
    );
    note(
      cursor,
      old.default === undefined
        ? HARMLESS
        : { request: "caution", response: "compatible" },
      `default changed from ${from} to ${to}`,
      { aspect: "default" },
    );
  }
}

function compareExclusion(before: Schema, after: Schema, cursor: Cursor): void {
  const old = resolve(before, cursor.versions.before.api.definitions);
  const now = resolve(after, cursor.versions.after.api.definitions);
  if (old.kind !== "union" || now.kind !== "union") return;
  if (old.exclusive === now.exclusive) return;
  // A member that comes or goes is reported itself, and may be why members overlap.
  if (old.members.length !== now.members.length) return;
  if (now.exclusive) note(cursor, NARROWED, "must now match only one member");
  else note(cursor, HARMLESS, "may now match several members");
}

/** The definitions that a schema is composed of, outermost first. */
function includedIn(
  schema: Schema,
  definitions: Definitions,
  ids = new Set<string>(),
): Set<string> {
  if (schema.kind === "ref" && !ids.has(schema.id)) {
    includedIn(
      definitions.get(schema.id)!.schema,
      definitions,
      ids.add(schema.id),
    );
  } else if (schema.kind === "union" || schema.kind === "intersection") {
    for (const member of schema.members) includedIn(member, definitions, ids);
  }
  return ids;
}

function commonBases(before: Schema, after: Schema, cursor: Cursor): Base[] {
  const { versions, field } = cursor;
  const old = includedIn(before, versions.before.api.definitions);
  return [...includedIn(after, versions.after.api.definitions)].flatMap(
    (id) => {
      const oldId = versions.ids.before.get(versions.typeName(id, "after"));
      return oldId !== undefined && old.has(oldId)
        ? [{ link: [oldId, id] as const, offset: field.length }]
        : [];
    },
  );
}

function borrowedIn(
  before: Schema,
  bases: readonly Base[],
  versions: Versions,
): Schema[] {
  const { definitions } = versions.before.api;
  return [...includedIn(before, definitions)]
    .filter((id) => !bases.some(({ link }) => link[0] === id))
    .flatMap((id) => alternativesOf({ kind: "ref", id }, definitions))
    .flatMap(({ schemas }) => schemas);
}

function compare(before: Schema, after: Schema, at: Cursor): void {
  const { versions } = at;
  if (versions.same(before, after)) return;
  if (
    before.kind === "ref" &&
    after.kind === "ref" &&
    continues(before.id, after.id, versions)
  ) {
    const [old, now] = [before, after].map(({ notes }) =>
      canonical([notes?.deprecated ?? false, notes?.default]),
    );
    if (old !== now) compareNotes(before, after, at);
    at.findings.links.push([before.id, after.id]);
    return;
  }
  const key = `${versions.fingerprint(before, "before")} ${versions.fingerprint(after, "after")}`;
  if (at.trail.includes(key)) return;
  const old = alternativesOf(before, versions.before.api.definitions);
  const now = alternativesOf(after, versions.after.api.definitions);
  if (now.some(({ kind }) => kind === "object")) {
    const visits = (at.visits.get(key) ?? 0) + 1;
    if (visits > MOST_VISITS) return;
    at.visits.set(key, visits);
  }
  const bases = commonBases(before, after, at);
  const cursor = {
    ...at,
    schema: at.inRule ? at.schema : after,
    borrowed: [...at.borrowed, ...borrowedIn(before, bases, versions)],
    trail: [...at.trail, key],
    bases: [...at.bases, ...bases],
  };
  compareNotes(before, after, cursor);
  compareExclusion(before, after, cursor);
  compareUnions(old, now, cursor);
}

/** The differences between two schemas, up to the definitions that both refer to. */
export function compareSchemas(
  before: Schema,
  after: Schema,
  versions: Versions,
  holder: Holder,
): Findings {
  const findings: Findings = { differences: [], links: [] };
  compare(before, after, {
    versions,
    findings,
    field: "",
    bases: [],
    holder,
    borrowed: [],
    schema: after,
    trail: [],
    visits: new Map(),
    compare,
  });
  return findings;
}
