import type { Report } from "../../support/diagnostics/diagnostic.js";
import { isLeaf } from "../../model/children.js";
import { Facts } from "../../model/facts.js";
import {
  annotated,
  NEVER,
  UNKNOWN,
  type Definitions,
  type Notes,
  type Schema,
} from "../../model/schema.js";
import { mapChildren, inPlaceChildrenOf } from "../../model/walk.js";
import { Intersector, type Surroundings } from "./intersections.js";
import { lineage } from "./lineage.js";
import {
  reportContradictions,
  reportEndlessSchemas,
} from "./contradictions.js";
import { mapRoots } from "../../model/uses.js";
import { reportMisspeltRequired } from "./misspellings.js";
import { simplifyEnum, simplifyUnion } from "./unions.js";
import { finished, type After } from "./stage.js";

/** Among schemas that refer to each other, each further copy multiplies the size of the output. */
const MAX_NESTED_COPIES = 3;

/** The outer notes win. An enum's list of described values follows the outer description. */
function joinNotes(
  outer: Notes | undefined,
  inner: Notes | undefined,
): Notes | undefined {
  if (!outer || !inner || outer === inner) return outer ?? inner;
  const isList =
    outer.description !== undefined &&
    inner.description?.startsWith("- `") &&
    !outer.description.endsWith(inner.description);
  const stated = Object.fromEntries(
    Object.entries(outer).filter(([, value]) => value !== undefined),
  );
  return {
    ...inner,
    ...stated,
    ...(isList && {
      description: `${outer.description!.trim()}\n\n${inner.description}`,
    }),
  };
}

class Simplifier implements Surroundings {
  readonly facts: Facts;
  private readonly definitions: Definitions;
  private readonly report: Report;
  private readonly intersector: Intersector;
  private readonly simplified = new Map<Schema, Schema>();
  private readonly lineages = new Map<Schema, Set<string>>();

  constructor(definitions: Definitions, report: Report) {
    this.definitions = definitions;
    this.report = report;
    this.facts = new Facts(definitions);
    this.intersector = new Intersector(this);
  }

  target(schema: Schema): Schema {
    return schema.kind === "ref"
      ? this.target(this.shallow(this.definitions.get(schema.id)!.schema))
      : schema;
  }

  extends(schema: Schema, baseId: string): boolean {
    const ids = this.lineages.get(schema) ?? lineage(schema, this.definitions);
    this.lineages.set(schema, ids);
    return ids.has(baseId);
  }

  /** Simplifies what applies to one value. Cycles are broken by now, so this ends. */
  shallow(schema: Schema, expand = true): Schema {
    if (isSimple(schema)) return schema;
    const known = expand ? this.simplified.get(schema) : undefined;
    if (known) return known;
    const core = this.reduce(schema, expand);
    const result =
      core === schema
        ? schema
        : annotated(
            core,
            joinNotes(schema.notes, core.notes),
            schema.at ?? core.at,
          );
    if (expand) this.simplified.set(schema, result).set(result, result);
    return result;
  }

  /**
   * Simplifies a schema and all inside it. Copying a base in brings its properties, which may extend that base
   * again without end. So `trail` holds the bases around this schema and `copies` counts the copies, and nothing
   * more is copied once the same bases recur or the count reaches its limit.
   */
  deep(schema: Schema, trail: readonly string[] = [], copies = 0): Schema {
    if (isSimple(schema)) {
      this.reportFaults(schema, schema);
      if (isLeaf(schema)) return schema;
      return mapChildren(schema, (child) => this.deep(child, trail, copies));
    }
    const written = [...new Set(basesOf(schema))].sort();
    const bases = written.join();
    const result = this.shallow(
      schema,
      copies < MAX_NESTED_COPIES && !trail.includes(bases),
    );
    this.reportFaults(schema, result);
    const inner = bases === "" ? trail : [...trail, bases];
    const kept = new Set(basesOf(result));
    const isCopy = written.some((id) => !kept.has(id));
    const descend = (part: Schema): Schema =>
      mapChildren(part, (child) =>
        isComposition(part)
          ? descend(child)
          : this.deep(child, inner, copies + Number(isCopy)),
      );
    return descend(result);
  }

  private reportFaults(written: Schema, simplified: Schema): void {
    reportMisspeltRequired(written, this.definitions, this.report);
    reportContradictions(written, simplified, this, this.report);
  }

  private reduce(schema: Schema, expand: boolean): Schema {
    const each = (part: Schema): Schema => this.shallow(part, expand);
    switch (schema.kind) {
      case "enum":
        return simplifyEnum(schema);
      case "union":
        return simplifyUnion(
          { ...schema, members: schema.members.map(each) },
          this.facts,
        );
      case "intersection":
        return this.intersector.intersect(schema.members.map(each), expand);
      case "not": {
        const excluded = each(schema.schema);
        if (excluded.kind === "never") return UNKNOWN;
        return excluded.kind === "unknown"
          ? NEVER
          : { ...schema, schema: excluded };
      }
      case "conditional":
        return mapChildren(schema, each);
      default:
        return schema;
    }
  }
}

function isComposition({ kind }: Schema): boolean {
  return (
    kind === "union" ||
    kind === "intersection" ||
    kind === "not" ||
    kind === "conditional"
  );
}

/** Whether only its children can be simplified. */
function isSimple(schema: Schema): boolean {
  return schema.kind !== "enum" && !isComposition(schema);
}

/** The references that a composition combines. */
function basesOf(schema: Schema): string[] {
  return isComposition(schema)
    ? inPlaceChildrenOf(schema).flatMap((part) =>
        part.kind === "ref" ? [part.id] : basesOf(part),
      )
    : [];
}

export function simplify(
  api: After<"selection">,
  report: Report,
): After<"simplification"> {
  const simplifier = new Simplifier(api.definitions, report);
  const result = mapRoots(api, (schema) => simplifier.deep(schema));
  reportEndlessSchemas(result.definitions, report);
  return finished(result);
}
