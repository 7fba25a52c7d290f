// Writes what the runtime knows of an API, such as recipes and endpoints, as literals.
import { isRecord, type Json } from "../../support/json.js";
import { longList } from "./long-lists.js";
import type { Module } from "../files/module.js";
import { block, braces, brackets } from "../text/syntax.js";
import { patternExpression } from "./patterns.js";
import { literal, valueKey } from "../text/literals.js";
import type { ImportSymbol } from "../files/symbols.js";

/**
 * Stands in the data for a value that has no literal, such as a guard, and gives its source text.
 * `subject` names the private guards that it may need.
 */
export function source(text: (subject: string) => string): never {
  return text as never;
}

/** A value from the spec, whose keys mean nothing to us. */
export function printJson(value: Json): string {
  if (Array.isArray(value)) return brackets(value.map(printJson));
  if (!isRecord(value)) return literal(value);
  return braces(
    Object.entries(value).map(
      ([key, member]) => `${valueKey(key)}: ${printJson(member as Json)}`,
    ),
  );
}

/** A status is written as a number. */
export function dataKey(key: string | number): string {
  return /^[1-5]\d\d$/.test(`${key}`) ? `${key}` : valueKey(`${key}`);
}

export class DataPrinter {
  readonly module: Module;
  /** The fields that hold an object whose keys come from the spec, each with the type of its members. */
  private readonly keyedBySpec: ReadonlyMap<string, ImportSymbol>;
  /** The fields that hold a list as long as the spec makes it, each with the type of its items. */
  private readonly listedBySpec: ReadonlyMap<string, ImportSymbol>;

  constructor(
    module: Module,
    keyedBySpec: Record<string, ImportSymbol>,
    listedBySpec: Record<string, ImportSymbol>,
  ) {
    this.listedBySpec = new Map(Object.entries(listedBySpec));
    this.module = module;
    this.keyedBySpec = new Map(Object.entries(keyedBySpec));
  }

  /** A member that is `undefined` is left out. `memberType` is set where the keys come from the spec. */
  print(value: unknown, subject: string, memberType?: ImportSymbol): string {
    if (typeof value === "function") return value(subject);
    if (value instanceof RegExp) return patternExpression(value, this.module);
    if (Array.isArray(value))
      return brackets(value.map((item) => this.print(item, subject)));
    if (!isRecord(value)) return literal(value as Json);
    const members = Object.entries(value).map(
      ([key, member]) =>
        member !== undefined &&
        `${dataKey(key)}: ${this.member(key, member, subject, memberType)}`,
    );
    // With one property a line, a new one is a diff of one line.
    return memberType ? block(members, ",") : braces(members);
  }

  private member(
    key: string,
    value: unknown,
    subject: string,
    type: ImportSymbol | undefined,
  ): string {
    if (!type) {
      const itemType = this.listedBySpec.get(key);
      if (itemType && Array.isArray(value)) {
        const items = value.map((item) => this.print(item, subject));
        return longList(items, itemType, this.module) ?? brackets(items);
      }
      return key === "enum"
        ? printJson(value as Json)
        : this.print(value, subject, this.keyedBySpec.get(key));
    }
    const text = this.print(value, subject);
    // Under a name such as `constructor`, the compiler would expect what `Object` has there.
    return key in {} ? `${text} as ${this.module.use(type)}` : text;
  }
}
