// Every schema is compared as a union, if only of one member.
import { wireCheck } from "../../../checks/evaluate.js";
import { briefShapes } from "../../../kit/brief-type.js";
import type { Schema } from "../../../model/schema.js";
import { allOf, type Shape } from "../../../model/alternatives.js";
import { combined, HARMLESS, WIDENED, type Impact } from "../change.js";
import type { Side } from "../versions.js";
import { inside, note, trial, type Cursor } from "./cursor.js";
import { pairMembers } from "./members.js";
import { compareShapes, continues } from "./shapes.js";

function isNull(shape: Shape): boolean {
  return shape.kind === "literal" && shape.value === null;
}

/** Whether `others`, of the version `side`, allow all that a member of the opposite version allows. */
function isCovered(
  shape: Shape,
  others: readonly Shape[],
  side: Side,
  cursor: Cursor,
): boolean {
  // An open enum tolerates other values in a response. It does not say that the server takes them.
  const covering = others.filter(
    ({ kind, open }) => kind !== "literal" && !(open && side === "after"),
  );
  return covering.some((other) => {
    if (shape.kind === "literal") {
      const { value } = shape;
      const kind = Array.isArray(value) ? "array" : typeof value;
      const rest: Schema[] =
        other.kind === "unknown"
          ? [{ kind: "typeless", members: other.parts }]
          : [...other.parts];
      return (
        (other.kind === "unknown" || (value !== null && other.kind === kind)) &&
        wireCheck(
          allOf([...rest, ...other.rules]),
          cursor.versions[side].api.definitions,
        )(value)
      );
    }
    if (other.kind !== shape.kind && other.kind !== "unknown") return false;
    if (other.parts.length + other.rules.length === 0) return true;
    // Trials within trials would take exponential time.
    if (cursor.onTrial) return false;
    const { differences, links } = trial(cursor, (at) =>
      side === "after"
        ? compareShapes(shape, other, at)
        : compareShapes(other, shape, at),
    );
    const direction = side === "after" ? "request" : "response";
    if (differences.some(({ impact }) => impact[direction] === "breaking")) {
      return false;
    }
    cursor.findings.links.push(...links);
    return true;
  });
}

/** A response that loses a member is safe to read, but code that names the member no longer compiles. */
function impactOfRemoval(
  shape: Shape,
  after: readonly Shape[],
  cursor: Cursor,
): Impact {
  const covered = isCovered(shape, after, "after", cursor);
  const unnamed =
    isNull(shape) ||
    shape.kind === "unknown" ||
    cursor.inRule ||
    (shape.kind === "literal" && (covered || after.some(({ open }) => open)));
  return {
    request: covered ? "compatible" : "breaking",
    response: unnamed ? "compatible" : "caution",
  };
}

/** Notes members in one line for each impact. */
function noteMembers(
  impacts: ReadonlyMap<Shape, Impact>,
  side: Side,
  cursor: Cursor,
): void {
  const groups = new Map<string, Shape[]>();
  for (const [shape, { request, response }] of impacts) {
    const key = `${request} ${response} ${isNull(shape)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(shape);
  }
  const verb = side === "after" ? "may now be" : "can no longer be";
  for (const shapes of groups.values()) {
    const type = briefShapes(shapes, cursor.versions[side]);
    note(cursor, impacts.get(shapes[0]!)!, `${verb} ${type}`);
  }
}

export function compareUnions(
  before: readonly Shape[],
  after: readonly Shape[],
  cursor: Cursor,
): void {
  const { versions } = cursor;
  const { pairs, removed, added } = pairMembers(before, after, versions);
  for (const [old, shape] of pairs) {
    if (shape.kind === "literal") continue;
    const { id } = shape;
    if (old.id && id && continues(old.id, id, versions)) {
      const [from, to] = [old.id, id].map((id): Schema => ({
        kind: "ref",
        id,
      }));
      cursor.compare(from!, to!, cursor);
    } else if (after.some((one) => one !== shape && one.kind === shape.kind)) {
      const label = `(${briefShapes([shape], versions.after)})`;
      compareShapes(old, shape, inside(cursor, label));
    } else {
      compareShapes(old, shape, cursor);
    }
  }

  const losses = new Map(
    removed.map((shape) => [shape, impactOfRemoval(shape, after, cursor)]),
  );
  const gains = new Map(
    added.map((shape) => [
      shape,
      isCovered(shape, before, "before", cursor) ? HARMLESS : WIDENED,
    ]),
  );
  const replaced =
    pairs.every(([old]) => isNull(old)) &&
    [removed, added].every((shapes) => !shapes.every(isNull));
  if (replaced) {
    const from = briefShapes(before, versions.before);
    const to = briefShapes(after, versions.after);
    const impact = combined([...losses.values(), ...gains.values()]);
    note(cursor, impact, `changed from ${from} to ${to}`);
  } else {
    noteMembers(losses, "before", cursor);
    noteMembers(gains, "after", cursor);
  }
}
