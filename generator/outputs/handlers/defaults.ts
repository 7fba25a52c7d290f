// Which defaults a handler's input is given. Its types and its redactions both ask here.
import { programCheck, writtenWireCheck } from "../../model/checks/evaluate.js";
import type { Api, RequestBody } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import {
  withoutNull,
  type Definitions,
  type IntersectionSchema,
  type Property,
  type Schema,
} from "../../model/schema.js";
import { rootsOf } from "../../model/uses.js";
import { reachable } from "../../model/inventory.js";
import { appliedWith, childrenOf, visitSchema } from "../../model/walk.js";
import { strictIssues } from "../../runtime/checks/issues.js";
import { reviveParsed } from "../../runtime/checks/revive.js";
import { isRecord, type Json } from "../../support/json.js";

function statedDefault(
  schema: Schema,
  definitions: Definitions,
): Json | undefined {
  if (schema.notes?.default !== undefined) return schema.notes.default;
  const parts =
    schema.kind === "ref"
      ? [definitions.get(schema.id)!.schema]
      : schema.kind === "intersection"
        ? schema.members
        : [withoutNull(schema) ?? []].flat();
  return parts
    .map((part) => statedDefault(part, definitions))
    .findLast((value) => value !== undefined);
}

/** Specs often give a default that the schema refuses, such as `null` or `"10"`. */
function isValid(
  value: Json,
  schema: Schema,
  definitions: Definitions,
): boolean {
  const check = programCheck(schema, definitions);
  return (
    writtenWireCheck(schema, definitions)(value) &&
    strictIssues(check, reviveParsed(value, check)).length === 0
  );
}

function holdsObject(value: Json): boolean {
  return Array.isArray(value) ? value.some(holdsObject) : isRecord(value);
}

function holdsItself(schema: Schema, definitions: Definitions): boolean {
  const holds = (part: Schema): boolean =>
    part === schema || childrenOf(part).some(holds);
  return [...reachable([schema], definitions)].some((id) =>
    holds(definitions.get(id)!.schema),
  );
}

export class Defaults {
  private readonly definitions: Definitions;
  /** Whether a schema has cost another its default, so that no excerpt of the plan tells what is given. */
  areContested = false;
  private readonly known = new Map<Property, Json | undefined>();

  constructor(api: Api) {
    this.definitions = api.definitions;
    for (const root of rootsOf(api)) {
      visitSchema(root, (schema) => {
        if (schema.kind === "intersection") this.dropContested(schema);
      });
    }
  }

  /** What an absent property is given, if anything. */
  of(property: Property): Json | undefined {
    if (!this.known.has(property))
      this.known.set(property, this.usable(property));
    return this.known.get(property);
  }

  /** What an absent body is given: the default of its first media type. A body that may be streamed has none. */
  ofBody({ contents, required }: RequestBody): Json | undefined {
    const isValue = contents.every(({ format }) =>
      ["json", "form", "text"].includes(format),
    );
    return isValue
      ? this.usable({ schema: contents[0]!.schema, required })
      : undefined;
  }

  private usable({
    schema,
    required,
  }: Pick<Property, "schema" | "required">): Json | undefined {
    const { definitions } = this;
    const value = required ? undefined : statedDefault(schema, definitions);
    if (value === undefined || factsOf(definitions).has("readOnly", schema))
      return undefined;
    // An object that is filled in gets its own defaults, which in a recursive schema would never end.
    if (holdsObject(value) && holdsItself(schema, definitions))
      return undefined;
    return isValid(value, schema, definitions) ? value : undefined;
  }

  /** A base's default is of no use where a schema that extends the base refuses it. */
  private dropContested({ members }: IntersectionSchema): void {
    const { definitions } = this;
    const declared = members.map((member) =>
      appliedWith(member, definitions).flatMap((part) =>
        part.kind === "object" ? part.properties : [],
      ),
    );
    for (const own of declared) {
      for (const property of own) {
        const value = this.of(property);
        if (value === undefined) continue;
        const rivals = declared
          .filter((other) => other !== own)
          .flat()
          .filter(({ name }) => name === property.name);
        const isRefused = rivals.some(
          ({ schema, required }) =>
            !required && !isValid(value, schema, definitions),
        );
        if (!isRefused) continue;
        this.known.set(property, undefined);
        this.areContested = true;
      }
    }
  }
}
