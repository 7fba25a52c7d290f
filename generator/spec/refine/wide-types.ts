// TypeScript multiplies out an intersection of unions, and refuses a result of 100,000 members (TS2590).
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { Facts, memoised } from "../../model/facts.js";
import { ANY_OBJECT, UNKNOWN, type Schema } from "../../model/schema.js";
import { mapKind } from "../../model/uses.js";
import { appliedWith } from "../../model/walk.js";
import { declaredNames, objectsIn } from "./lineage.js";
import { finished, type After } from "./stage.js";

const COMPILER_LIMIT = 100_000;
/** Where a type has to give way at all, it is cut to a size that compiles quickly. */
const MOST_MEMBERS_KEPT = 1_000;

function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

function product(counts: readonly number[]): number {
  return counts.reduce((total, count) => total * count, 1);
}

/** For the members of an intersection, given their widths, whether each stays in the type. */
export function keptAmong(widths: readonly number[]): boolean[] {
  const fits = product(widths) < COMPILER_LIMIT || widths.length === 1;
  let kept = 1;
  return widths.map((width) => {
    if (!fits && kept * width > MOST_MEMBERS_KEPT) return false;
    kept *= width;
    return true;
  });
}

/** Holds the value to a schema without giving it that type. */
function untyped(schema: Schema): Schema {
  return { kind: "conditional", if: UNKNOWN, then: schema, else: UNKNOWN };
}

/** Keeps the unions of an `allOf` out of its type where they would multiply too far. The guard still checks them. */
export function limitTypes(
  api: After<"open unions">,
  report: Report,
): After<"limited types"> {
  const facts = new Facts(api.definitions);

  /** How many members a schema's type has, once it is multiplied out. */
  const widthOf: (schema: Schema) => number = memoised((schema) => {
    switch (schema.kind) {
      case "ref":
        return widthOf(api.definitions.get(schema.id)!.schema);
      case "union":
        return sum(schema.members.map(widthOf));
      case "conditional":
        return [schema.then, schema.else].some(({ kind }) => kind === "unknown")
          ? 1
          : widthOf(schema.then) + widthOf(schema.else);
      case "intersection": {
        const widths = schema.members.map(widthOf);
        const kept = keptAmong(widths);
        return product(widths.filter((_, index) => kept[index]));
      }
      default:
        return 1;
    }
  });

  /** An object with the properties of all of a union's members, so that a literal of any of them compiles. */
  const outlineOf = (union: Schema): Schema => {
    if (facts.types(union).join() !== "object") return UNKNOWN;
    const names = new Set(
      objectsIn(appliedWith(union, api.definitions)).flatMap(declaredNames),
    );
    const properties = [...names].map((name) => {
      const shared = facts.properties(union).get(name);
      const values = shared && facts.values(shared.schema);
      const schema: Schema = values ? { kind: "enum", values } : UNKNOWN;
      return { name, schema, required: shared?.required ?? false };
    });
    return { ...ANY_OBJECT, properties };
  };

  return finished(
    mapKind(api, "intersection", (schema) => {
      const kept = keptAmong(schema.members.map(widthOf));
      if (!kept.includes(false)) return schema;
      if (schema.at) {
        report({
          code: "widened-type",
          at: schema.at,
          message:
            "The unions of this `allOf` have more combinations than TypeScript allows. The type outlines some of them; the guard checks all.",
          mend: "Put each union under a property of its own.",
        });
      }
      const members = schema.members.flatMap((member, index) =>
        kept[index] ? [member] : [outlineOf(member), untyped(member)],
      );
      return { ...schema, members };
    }),
  );
}
