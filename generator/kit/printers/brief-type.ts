// A type in a few words, for people: `Cat | Dog | null`.
import type { Schema } from "../../model/schema.js";
import {
  itemOf,
  schemasOfKind,
  programKind,
  propertiesOf,
  alternativesOf,
  tagsOf,
  type Alternative,
} from "../../model/alternatives.js";
import type { Plan } from "../../plan/plan.js";
import { literal, typeKey } from "../text/literals.js";

const MOST_NAMED = 8;

function abridged(items: readonly string[], separator: string): string {
  const rest = items.length - MOST_NAMED;
  const more = rest > 0 ? [`${rest} more`] : [];
  return [...items.slice(0, MOST_NAMED), ...more].join(separator);
}

function unionText(members: readonly string[]): string {
  const names = new Set(members.toSorted());
  if (names.has("true") && names.has("false")) {
    names.add("boolean").delete("true");
    names.delete("false");
  }
  if (names.delete("null")) names.add("null");
  return abridged([...names], " | ") || "never";
}

function briefAlternative(alternative: Alternative, plan: Plan): string {
  if (alternative.kind === "literal") return literal(alternative.value!);
  if (alternative.open) return `any other ${alternative.kind}`;
  if (alternative.id !== undefined)
    return plan.definition(alternative.id).names.type;
  if (alternative.kind === "array") {
    if (
      schemasOfKind(alternative, "array").some(
        ({ prefix }) => prefix.length > 0,
      )
    ) {
      return "tuple";
    }
    const item = briefType(itemOf(alternative, 0), plan);
    return item.includes(" | ") ? `(${item})[]` : `${item}[]`;
  }
  if (alternative.kind === "object") {
    const [tag] = tagsOf(alternative, plan.api.definitions);
    if (tag) return `{ ${typeKey(tag[0])}: ${literal(tag[1])} }`;
    const keys = propertiesOf(alternative).map(({ name }) => typeKey(name));
    if (keys.length > 0) return `{ ${abridged(keys.sort(), ", ")} }`;
  }
  const kind = programKind(alternative);
  const whole = schemasOfKind(alternative, "number").some(
    (part) => part.integer,
  );
  return kind === "number" && whole ? "integer" : kind;
}

export function briefAlternatives(
  alternatives: readonly Alternative[],
  plan: Plan,
): string {
  return unionText(
    alternatives.map((alternative) => briefAlternative(alternative, plan)),
  );
}

export function briefType(schema: Schema, plan: Plan): string {
  const named = (part: Schema): string[] => {
    if (part.kind === "ref") return [plan.definition(part.id).names.type];
    if (part.kind === "union") return part.members.flatMap(named);
    if (part.kind === "intersection") {
      const bases = part.members.filter(({ kind }) => kind === "ref");
      const rest = bases.length < part.members.length ? ["…"] : [];
      // Multiplying out what it refers to might never end.
      if (bases.length > 0)
        return [[...bases.flatMap(named), ...rest].join(" & ")];
    }
    const alternatives = alternativesOf(part, plan.api.definitions);
    return alternatives.map((alternative) =>
      briefAlternative(alternative, plan),
    );
  };
  return unionText(named(schema));
}
