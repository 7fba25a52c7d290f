// A type in a few words, for people: `Cat | Dog | null`.
import type { Schema } from "../model/schema.js";
import {
  itemOf,
  partsOf,
  programKind,
  propertiesOf,
  shapesOf,
  tagsOf,
  type Shape,
} from "../model/alternatives.js";
import type { EmitContext } from "./module.js";
import { literal, typeKey } from "./text.js";

type Context = Pick<EmitContext, "api" | "names">;

const MOST_NAMED = 8;

function abridged(items: readonly string[], separator: string): string {
  const rest = items.length - MOST_NAMED;
  const more = rest > 0 ? [`${rest} more`] : [];
  return [...items.slice(0, MOST_NAMED), ...more].join(separator);
}

function alternatives(members: readonly string[]): string {
  const names = new Set(members.toSorted());
  if (names.has("true") && names.has("false")) {
    names.add("boolean").delete("true");
    names.delete("false");
  }
  if (names.delete("null")) names.add("null");
  return abridged([...names], " | ") || "never";
}

function briefShape(shape: Shape, context: Context): string {
  if (shape.kind === "literal") return literal(shape.value!);
  if (shape.open) return `any other ${shape.kind}`;
  if (shape.id !== undefined) return context.names.definition(shape.id).type;
  if (shape.kind === "array") {
    if (partsOf(shape, "array").some(({ prefix }) => prefix.length > 0)) {
      return "tuple";
    }
    const item = briefType(itemOf(shape, 0), context);
    return item.includes(" | ") ? `(${item})[]` : `${item}[]`;
  }
  if (shape.kind === "object") {
    const [tag] = tagsOf(shape, context.api.definitions);
    if (tag) return `{ ${typeKey(tag[0])}: ${literal(tag[1])} }`;
    const keys = propertiesOf(shape).map(({ name }) => typeKey(name));
    if (keys.length > 0) return `{ ${abridged(keys.sort(), ", ")} }`;
  }
  const kind = programKind(shape);
  const whole = partsOf(shape, "number").some((part) => part.integer);
  return kind === "number" && whole ? "integer" : kind;
}

export function briefShapes(
  shapes: readonly Shape[],
  context: Context,
): string {
  return alternatives(shapes.map((shape) => briefShape(shape, context)));
}

export function briefType(schema: Schema, context: Context): string {
  const named = (part: Schema): string[] => {
    if (part.kind === "ref") return [context.names.definition(part.id).type];
    if (part.kind === "union") return part.members.flatMap(named);
    if (part.kind === "intersection") {
      const bases = part.members.filter(({ kind }) => kind === "ref");
      const rest = bases.length < part.members.length ? ["…"] : [];
      // Multiplying out what it refers to might never end.
      if (bases.length > 0)
        return [[...bases.flatMap(named), ...rest].join(" & ")];
    }
    const shapes = shapesOf(part, context.api.definitions);
    return shapes.map((shape) => briefShape(shape, context));
  };
  return alternatives(named(schema));
}
