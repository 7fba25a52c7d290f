// The least that a schema's type accepts, as source text.
import { wireCheck } from "../../checks/evaluate.js";
import type { Json } from "../../model/json.js";
import {
  unionOf,
  type Definitions,
  type Example,
  type Schema,
} from "../../model/schema.js";
import {
  allOf,
  itemOf,
  partsOf,
  programKind,
  propertiesOf,
  shapesOf,
  type Shape,
} from "../../model/alternatives.js";
import { resolve } from "../../model/walk.js";
import { byText } from "../../text/words.js";
import { literal, quote, valueKey } from "../../kit/text.js";

/** Past this many values, an example teaches nothing. */
const MOST_VALUES = 500;
const LONGEST_SAMPLE = 60;
const LONGEST_LINE = 60;

const BY_FORMAT = new Map([
  ["date-time", "2030-01-31T12:00:00Z"],
  ["date", "2030-01-31"],
  ["time", "12:00:00Z"],
  ["email", "name@example.com"],
  ["hostname", "example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uri", "https://example.com"],
  ["url", "https://example.com"],
  ["uuid", "00000000-0000-4000-8000-000000000000"],
]);

function bracketed(
  open: string,
  items: readonly string[],
  close: string,
  room = LONGEST_LINE,
): string {
  if (items.length === 0) return open + close;
  const line = items.join(", ");
  if (line.length <= room && !line.includes("\n")) {
    return open === "{" ? `{ ${line} }` : `[${line}]`;
  }
  const rows = items.map((item) => `  ${item.replaceAll("\n", "\n  ")},\n`);
  return `${open}\n${rows.join("")}${close}`;
}

export function objectText(
  entries: readonly (readonly [string, string])[],
  room?: number,
): string {
  const members = entries.map(([key, value]) => `${valueKey(key)}: ${value}`);
  return bracketed("{", members, "}", room);
}

/** Where a rule shapes the type too, a schema that takes one of its branches. */
function withOneRuleApplied({ kind, parts, rules }: Shape): Schema | undefined {
  const rule = rules.find((rule) =>
    rule.kind === "conditional"
      ? rule.else.kind !== "unknown"
      : rule.kind !== "not" && rule.kind !== "unevaluated",
  );
  if (!rule) return undefined;
  const branch =
    rule.kind === "conditional"
      ? unionOf([allOf([rule.if, rule.then]), rule.else])
      : rule;
  const own: readonly Schema[] =
    kind === "unknown" ? [{ kind: "typeless", members: parts }] : parts;
  return allOf([...own, branch, ...rules.filter((other) => other !== rule)]);
}

interface Place {
  /** The parameter or property, which stands in for a string that has no example. */
  readonly name: string;
  readonly examples?: readonly Example[];
}

/** Writes the values of one example. Each is `undefined` where the type has no value of a fair size. */
export class ValueWriter {
  private readonly definitions: Definitions;
  /** The objects and arrays being written. */
  private readonly open: unknown[] = [];
  private budget = MOST_VALUES;

  constructor(definitions: Definitions) {
    this.definitions = definitions;
  }

  write(schema: Schema, { name, examples = [] }: Place): string | undefined {
    if (this.budget-- <= 0) return undefined;
    const samples = [schema, resolve(schema, this.definitions)]
      .flatMap(({ notes }) => [
        ...[...examples, ...(notes?.examples ?? [])].map(({ value }) => value),
        notes?.default ?? null,
      ])
      .filter((value) => value !== null && value !== "");
    const shapes = shapesOf(schema, this.definitions);
    const rank = ({ kind, value }: Shape): number =>
      kind !== "literal"
        ? 1
        : value === null
          ? 2
          : samples.includes(value!)
            ? 0
            : 1;
    for (const shape of shapes.sort((a, b) => rank(a) - rank(b))) {
      const text = this.shape(shape, name, samples);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  private shape(
    shape: Shape,
    name: string,
    samples: Json[],
  ): string | undefined {
    const plainer = withOneRuleApplied(shape);
    if (plainer) return this.write(plainer, { name });
    const kind =
      shape.kind === "unknown"
        ? (shape.parts[0]?.kind ?? "string")
        : shape.kind;
    if (kind === "literal") return literal(shape.value!);
    if (kind === "binary") return 'new Blob(["…"])';
    if (kind === "string")
      return this.string({ ...shape, kind }, name, samples);
    if (kind === "number") return this.number({ ...shape, kind }, samples);

    const identity = shape.parts.at(-1);
    if (this.open.includes(identity)) return undefined;
    this.open.push(identity);
    const text =
      kind === "array" ? this.array(shape, name) : this.object(shape);
    this.open.pop();
    return text;
  }

  private fits(shape: Shape, value: Json): boolean {
    return shape.parts.every(
      (part) =>
        part.kind !== shape.kind || wireCheck(part, this.definitions)(value),
    );
  }

  private string(shape: Shape, name: string, samples: Json[]): string {
    const typical = partsOf(shape, "string").flatMap(
      ({ format = "" }) => BY_FORMAT.get(format) ?? [],
    );
    if (programKind(shape) === "Date") return `new Date(${quote(typical[0]!)})`;
    const text = [...samples, ...typical]
      .filter((value) => typeof value === "string")
      .find(
        (value) => value.length <= LONGEST_SAMPLE && this.fits(shape, value),
      );
    return quote(text ?? name);
  }

  private number(shape: Shape, samples: Json[]): string {
    const isBig = programKind(shape) === "bigint";
    const edges = partsOf(shape, "number").flatMap((part) => [
      part.minimum,
      part.maximum,
      part.multipleOf,
      part.exclusiveMinimum === undefined
        ? undefined
        : part.exclusiveMinimum + 1,
      part.exclusiveMaximum === undefined
        ? undefined
        : part.exclusiveMaximum - 1,
    ]);
    const value = [...samples, 1, ...edges, 0.5]
      .filter((value) => typeof value === "number")
      .find(
        (value) =>
          Math.abs(value) <= Number.MAX_SAFE_INTEGER && this.fits(shape, value),
      );
    return `${value ?? 1}${isBig ? "n" : ""}`;
  }

  private array(shape: Shape, name: string): string | undefined {
    const parts = partsOf(shape, "array");
    const least = Math.max(0, ...parts.map((part) => part.minItems ?? 0));
    const most = Math.min(...parts.map((part) => part.maxItems ?? Infinity));
    const shown = Math.max(
      1,
      least,
      ...parts.map(({ prefix }) => prefix.length),
    );
    const items: string[] = [];
    while (items.length < Math.min(shown, most)) {
      const item = this.write(itemOf(shape, items.length), { name });
      if (item === undefined) break;
      items.push(item);
    }
    return items.length < least ? undefined : bracketed("[", items, "]");
  }

  private object(shape: Shape): string | undefined {
    const required = propertiesOf(shape)
      .filter((property) => property.required)
      .sort((a, b) => byText(a.name, b.name));
    const entries: [string, string][] = [];
    for (const { name, schema } of required) {
      const value = this.write(schema, { name });
      if (value === undefined) return undefined;
      entries.push([name, value]);
    }
    return objectText(entries);
  }
}
