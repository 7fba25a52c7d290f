import { wireCheck } from "../../checks/evaluate.js";
import { factsOf, type Facts } from "../../model/facts.js";
import { isRecord, type JsonType } from "../../model/json.js";
import { UNKNOWN, type Definitions, type Schema } from "../../model/schema.js";
import { inPlaceChildrenOf, resolve } from "../../model/walk.js";
import { issuesOf, type Issue } from "../../runtime/checks/issues.js";

const NUMBER = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/;

/** The value of JSON text, or `undefined` where it is malformed. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Gives text from a URL, a header or a form the types that its schema asks for. */
export class Coercion {
  private readonly definitions: Definitions;
  private readonly facts: Facts;

  constructor(definitions: Definitions) {
    this.definitions = definitions;
    this.facts = factsOf(definitions);
  }

  issues(schema: Schema, value: unknown): Issue[] {
    return issuesOf(wireCheck(schema, this.definitions), value);
  }

  allows(schema: Schema, type: JsonType): boolean {
    return this.facts.types(schema).includes(type);
  }

  /** Of several ways to read the same text, the first that is valid; else the first. */
  best(readings: readonly unknown[], schema: Schema): unknown {
    if (readings.length < 2) return readings[0];
    const values = readings.filter((value) => value !== undefined);
    const valid = values.findIndex(
      (value) => this.issues(schema, value).length === 0,
    );
    return values[Math.max(valid, 0)];
  }

  /** `raw` is text, or arrays and objects of text. Anything else is typed already. */
  typed(raw: unknown, schema: Schema): unknown {
    if (typeof raw === "string")
      return this.best(this.readings(raw, schema), schema);
    if (Array.isArray(raw))
      return raw.map((item, index) =>
        this.typed(item, this.member(schema, index)),
      );
    if (raw instanceof Blob)
      return this.allows(schema, "string") ? raw : this.typed([raw], schema);
    if (!isRecord(raw)) return raw;
    const entries = Object.entries(raw);
    if (
      this.allows(schema, "array") &&
      entries.every(([key]) => /^\d+$/.test(key))
    ) {
      return this.typed(Object.values(raw), schema);
    }
    return Object.fromEntries(
      entries.map(([key, item]) => [
        key,
        this.typed(item, this.member(schema, key)),
      ]),
    );
  }

  /** The names of the properties that any branch of the schema declares. */
  keys(schema: Schema): string[] {
    return this.branches(schema).flatMap((branch) =>
      branch.kind === "object" ? branch.properties.map(({ name }) => name) : [],
    );
  }

  /** What any branch of the schema allows under a key or an index. */
  member(schema: Schema, key: string | number): Schema {
    const members = this.branches(schema).flatMap((branch) => {
      if (typeof key === "number")
        return branch.kind === "array"
          ? [branch.prefix[key] ?? branch.items]
          : [];
      if (branch.kind !== "object") return [];
      const rule =
        branch.properties.find(({ name }) => name === key) ??
        branch.patterns.find(({ pattern }) => pattern.test(key));
      return rule?.schema ?? branch.additional ?? [];
    });
    const telling = members.filter(
      ({ kind }) => kind !== "unknown" && kind !== "never",
    );
    return telling.length > 1
      ? { kind: "union", members: telling, exclusive: false }
      : (telling[0] ?? UNKNOWN);
  }

  /** Whether the schema takes a file. */
  takesBytes(schema: Schema): boolean {
    return this.branches(schema).some(
      ({ kind }) => kind === "binary" || kind === "unknown",
    );
  }

  private branches(schema: Schema): Schema[] {
    const target = resolve(schema, this.definitions);
    const parts =
      target.kind === "typeless" ? target.members : inPlaceChildrenOf(target);
    return [target, ...parts.flatMap((part) => this.branches(part))];
  }

  private readings(text: string, schema: Schema): unknown[] {
    const as = (
      type: JsonType,
      applies: boolean,
      value: () => unknown,
    ): unknown[] => (applies && this.allows(schema, type) ? [value()] : []);
    const itemSchema = this.member(schema, 0);
    return [
      ...as("string", true, () => text),
      ...as("number", NUMBER.test(text), () => Number(text)),
      ...as(
        "boolean",
        text === "true" || text === "false",
        () => text === "true",
      ),
      ...as("null", text === "" || text === "null", () => null),
      ...as("object", text.startsWith("{"), () => parsedJson(text)),
      ...as("array", text.startsWith("["), () => parsedJson(text)),
      ...as("array", !this.allows(itemSchema, "array"), () => [
        this.typed(text, itemSchema),
      ]),
      ...as("array", true, () => [text]),
      text,
    ];
  }
}
