import { append, closureOf } from "../../../support/collections.js";
import { isRecord } from "../../../support/json.js";
import type { Schema } from "../../../model/schema.js";
import { childrenOf, visitSchema } from "../../../model/walk.js";
import type { Plan } from "../../../plan/plan.js";
import { canonical } from "../../../runtime/checks/equality.js";

export type Side = "before" | "after";

/** Lists whose order says nothing. */
const UNORDERED = new Set([
  "properties",
  "patterns",
  "dependents",
  "members",
  "evaluations",
]);

/** The two versions, and a quick way to pass over all that is the same in both. */
export class Versions {
  readonly before: Plan;
  readonly after: Plan;
  /** The id of each definition, by the name of its type. */
  readonly ids: Readonly<Record<Side, ReadonlyMap<string, string>>>;
  private readonly numbers = new Map<string, number>();
  private readonly fingerprints = {
    before: new WeakMap<Schema, number>(),
    after: new WeakMap<Schema, number>(),
  };
  private readonly changed: ReadonlySet<string>;
  private readonly unchanged = new WeakMap<Schema, boolean>();

  constructor(before: Plan, after: Plan) {
    this.before = before;
    this.after = after;
    const idsOf = ({ definitions }: Plan): Map<string, string> =>
      new Map(definitions.map(({ id, names }) => [names.type, id]));
    this.ids = { before: idsOf(before), after: idsOf(after) };
    this.changed = this.changedDefinitions();
  }

  typeName(id: string, side: Side): string {
    return this[side].definition(id).names.type;
  }

  schemaOf(id: string, side: Side): Schema {
    return this[side].api.definitions.get(id)!.schema;
  }

  /** Equal for schemas that are written alike, apart from order and prose. A reference counts by its name. */
  fingerprint(schema: Schema, side: Side): number {
    let fingerprint = this.fingerprints[side].get(schema);
    if (fingerprint === undefined) {
      const text = this.canonicalSchema(schema, side);
      fingerprint = this.numbers.get(text) ?? this.numbers.size;
      this.numbers.set(text, fingerprint);
      this.fingerprints[side].set(schema, fingerprint);
    }
    return fingerprint;
  }

  /** Whether two schemas are written alike, and so is all that they refer to. */
  same(before: Schema, after: Schema): boolean {
    return (
      this.fingerprint(before, "before") === this.fingerprint(after, "after") &&
      this.refersToNoChange(after)
    );
  }

  private canonicalSchema(schema: Schema, side: Side): string {
    const textOf = (value: unknown, key = ""): string => {
      if (value instanceof RegExp) return JSON.stringify(value.source);
      if (Array.isArray(value)) {
        const items = value.map((item) =>
          key === "values" ? canonical(item) : textOf(item),
        );
        if (key === "values" || UNORDERED.has(key)) items.sort();
        return `[${items.join()}]`;
      }
      if (!isRecord(value)) return JSON.stringify(value);
      if ("kind" in value) {
        return `#${this.fingerprint(value as unknown as Schema, side)}`;
      }
      const entries = Object.entries(value)
        .filter(([, member]) => member !== undefined && member !== false)
        .map(([name, member]) => `${name}:${textOf(member, name)}`);
      return `{${entries.sort().join()}}`;
    };
    const { kind, notes } = schema;
    return textOf({
      ...Object.fromEntries(
        Object.entries(schema).filter(
          ([key]) => !["kind", "notes", "at", "tag"].includes(key),
        ),
      ),
      is: kind,
      id: kind === "ref" ? this.typeName(schema.id, side) : undefined,
      deprecated: notes?.deprecated,
      default: notes?.default === undefined ? false : canonical(notes.default),
    });
  }

  private refersToNoChange(schema: Schema): boolean {
    if (schema.kind === "ref") return !this.changed.has(schema.id);
    let unchanged = this.unchanged.get(schema);
    if (unchanged === undefined) {
      unchanged = childrenOf(schema).every((child) =>
        this.refersToNoChange(child),
      );
      this.unchanged.set(schema, unchanged);
    }
    return unchanged;
  }

  /** The ids of the new version's definitions that differ from their namesake, or lead to one that does. */
  private changedDefinitions(): Set<string> {
    const changed = new Set<string>();
    const users = new Map<string, string[]>();
    for (const [name, id] of this.ids.after) {
      const schema = this.schemaOf(id, "after");
      const oldId = this.ids.before.get(name);
      if (
        oldId === undefined ||
        this.fingerprint(this.schemaOf(oldId, "before"), "before") !==
          this.fingerprint(schema, "after")
      ) {
        changed.add(id);
      }
      visitSchema(schema, (part) => {
        if (part.kind === "ref") append(users, part.id, id);
      });
    }
    return closureOf(changed, (id) => users.get(id) ?? []);
  }
}
