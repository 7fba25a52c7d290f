// Every schema is compared as a union, if only of one member.
import { wireCheck } from "../../../../model/checks/evaluate.js";
import { briefAlternatives } from "../../../../kit/printers/brief-type.js";
import { append } from "../../../../support/collections.js";
import type { Schema } from "../../../../model/schema.js";
import { type Alternative } from "../../../../model/alternatives.js";
import { combined, HARMLESS, WIDENED, type Impact } from "../change.js";
import type { Side } from "../versions.js";
import { literalsAmong, sitesOfLoss } from "./losses.js";
import { inside, note, trial, type Cursor } from "./cursor.js";
import { pairMembers } from "./members.js";
import { compareAlternatives, continues } from "./alternatives.js";
import { allOf } from "../../../../model/facts.js";

function isNull(alternative: Alternative): boolean {
  return alternative.kind === "literal" && alternative.value === null;
}

/** Whether `others`, of the version `side`, allow all that a member of the opposite version allows. */
function isCovered(
  alternative: Alternative,
  others: readonly Alternative[],
  side: Side,
  cursor: Cursor,
): boolean {
  // An open enum tolerates other values in a response. It does not say that the server takes them.
  const covering = others.filter(
    ({ kind, open }) => kind !== "literal" && !(open && side === "after"),
  );
  return covering.some((other) => {
    if (alternative.kind === "literal") {
      const { value } = alternative;
      const kind = Array.isArray(value) ? "array" : typeof value;
      const rest: Schema[] =
        other.kind === "unknown"
          ? [{ kind: "typeless", members: other.schemas }]
          : [...other.schemas];
      return (
        (other.kind === "unknown" || (value !== null && other.kind === kind)) &&
        wireCheck(
          allOf([...rest, ...other.rules]),
          cursor.versions[side].api.definitions,
        )(value)
      );
    }
    if (other.kind !== alternative.kind && other.kind !== "unknown")
      return false;
    if (other.schemas.length + other.rules.length === 0) return true;
    // Trials within trials would take exponential time.
    if (cursor.onTrial) return false;
    const { differences, links } = trial(cursor, (at) =>
      side === "after"
        ? compareAlternatives(alternative, other, at)
        : compareAlternatives(other, alternative, at),
    );
    const direction = side === "after" ? "request" : "response";
    if (differences.some(({ impact }) => impact[direction] === "breaking")) {
      return false;
    }
    cursor.findings.links.push(...links);
    return true;
  });
}

/** A response that loses a member is safe to read, but code that names the member no longer compiles or, in an open enum, never runs. */
function impactOfRemoval(
  alternative: Alternative,
  after: readonly Alternative[],
  cursor: Cursor,
): Impact {
  const covered = isCovered(alternative, after, "after", cursor);
  const unnamed =
    isNull(alternative) ||
    alternative.kind === "unknown" ||
    cursor.inRule ||
    (alternative.kind === "literal" && covered);
  return {
    request: covered ? "compatible" : "breaking",
    response: unnamed ? "compatible" : "caution",
  };
}

/** Notes members in one line for each impact. */
function noteMembers(
  impacts: ReadonlyMap<Alternative, Impact>,
  side: Side,
  cursor: Cursor,
): void {
  const groups = new Map<string, Alternative[]>();
  for (const [alternative, { request, response }] of impacts) {
    const key = `${request} ${response} ${isNull(alternative)}`;
    append(groups, key, alternative);
  }
  const verb = side === "after" ? "may now be" : "can no longer be";
  for (const alternatives of groups.values()) {
    const type = briefAlternatives(alternatives, cursor.versions[side]);
    const sites = side === "before" ? sitesOfLoss(alternatives, cursor) : [];
    note(cursor, impacts.get(alternatives[0]!)!, `${verb} ${type}`, ...sites);
  }
}

export function compareUnions(
  before: readonly Alternative[],
  after: readonly Alternative[],
  cursor: Cursor,
): void {
  const { versions } = cursor;
  const { pairs, removed, added } = pairMembers(before, after, versions);
  for (const [old, alternative] of pairs) {
    if (alternative.kind === "literal") continue;
    const { id } = alternative;
    if (old.id && id && continues(old.id, id, versions)) {
      const [from, to] = [old.id, id].map((id): Schema => ({
        kind: "ref",
        id,
      }));
      cursor.compare(from!, to!, cursor);
    } else if (
      after.some((one) => one !== alternative && one.kind === alternative.kind)
    ) {
      const label = `(${briefAlternatives([alternative], versions.after)})`;
      compareAlternatives(old, alternative, inside(cursor, label));
    } else {
      compareAlternatives(old, alternative, cursor);
    }
  }

  const losses = new Map(
    removed.map((alternative) => [
      alternative,
      impactOfRemoval(alternative, after, cursor),
    ]),
  );
  const gains = new Map(
    added.map((alternative) => [
      alternative,
      isCovered(alternative, before, "before", cursor) ? HARMLESS : WIDENED,
    ]),
  );
  const replaced =
    pairs.every(([old]) => isNull(old)) &&
    [removed, added].every((alternatives) => !alternatives.every(isNull));
  if (replaced) {
    const from = briefAlternatives(before, versions.before);
    const to = briefAlternatives(after, versions.after);
    const impact = combined([...losses.values(), ...gains.values()]);
    note(cursor, impact, `changed from ${from} to ${to}`, {
      lost: literalsAmong(removed),
    });
  } else {
    noteMembers(losses, "before", cursor);
    noteMembers(gains, "after", cursor);
  }
}
