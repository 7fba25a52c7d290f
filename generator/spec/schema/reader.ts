import type { Code, Report } from "../../support/diagnostics/diagnostic.js";
import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import { isRecord } from "../../support/json.js";
import type { Schema } from "../../model/schema.js";
import { inLinearTime } from "../../runtime/checks/linear-time.js";
import type { ReadSettings } from "../../project/options.js";
import {
  compilePattern,
  TRANSLATED_PATTERN,
} from "../idioms/foreign-patterns.js";
import {
  referredMembers,
  referredValues,
} from "../idioms/keywords-by-reference.js";
import { warnOf } from "../idioms/warning.js";
import type { Scope } from "./dynamic-scope.js";
import { paceOf } from "./slow-patterns.js";

export interface Context {
  readonly spec: Spec;
  readonly settings: ReadSettings;
  readonly report: Report;
  /** The patterns that cannot be matched in linear time, with their places. */
  readonly slowPatterns: Map<RegExp, SpecNode>;
  lowerAt(node: SpecNode, scope: Scope): Schema;
  /** The id of the definition that a reference to this node stands for. */
  define(target: SpecNode, scope: Scope): string;
}

/** One schema object. Its readers give a keyword's value, and report one of the wrong kind. */
export class SchemaReader {
  readonly node: SpecNode;
  readonly raw: Readonly<Record<string, unknown>>;
  readonly keywords: readonly string[];
  readonly scope: Scope;
  readonly context: Context;

  constructor(node: SpecNode, scope: Scope, context: Context) {
    this.node = node;
    this.raw = node.value as Record<string, unknown>;
    this.keywords = Object.keys(this.raw);
    this.scope = scope;
    this.context = context;
  }

  /** Whether the dialect is that of OpenAPI 3.0 or Swagger 2.0. */
  get legacy(): boolean {
    const { version } = this.context.spec;
    return version === "2.0" || version === "3.0";
  }

  has(keyword: string): boolean {
    return this.raw[keyword] !== undefined;
  }

  /** The value of a keyword that holds a list, wherever it is written. */
  get(keyword: string): SpecNode {
    return referredValues(this.node.get(keyword), this.context).at(-1)!;
  }

  warn(code: Code, keyword: string, message: string, mend: string): void {
    this.context.report({ code, at: this.node.get(keyword), message, mend });
  }

  /** For what a back end writes throughout a spec. */
  warnOnce(code: Code, keyword: string, message: string, mend: string): void {
    const at = this.node.get(keyword);
    this.context.report({ code, at, message, mend, oncePerKind: true });
  }

  ignore(keyword: string, kind: string): undefined {
    this.warn(
      "invalid-keyword",
      keyword,
      `\`${keyword}\` must be ${kind}, so it is ignored.`,
      `Make it ${kind}, or remove it.`,
    );
    return undefined;
  }

  number(keyword: string): number | undefined {
    const value = this.raw[keyword];
    if (value === undefined || Number.isFinite(value))
      return value as number | undefined;
    if (
      typeof value !== "string" ||
      value.trim() === "" ||
      !Number.isFinite(Number(value))
    ) {
      return this.ignore(keyword, "a number");
    }
    this.warn(
      "invalid-keyword",
      keyword,
      `\`${keyword}\` is a string; it is read as a number.`,
      "Remove the quotes.",
    );
    return Number(value);
  }

  count(keyword: string): number | undefined {
    const value = this.number(keyword);
    return value === undefined || (Number.isInteger(value) && value >= 0)
      ? value
      : this.ignore(keyword, "a whole number, 0 or more");
  }

  positive(keyword: string): number | undefined {
    const value = this.number(keyword);
    return value === undefined || value > 0
      ? value
      : this.ignore(keyword, "a number above 0");
  }

  flag(keyword: string): boolean | undefined {
    const value = this.raw[keyword];
    if (value === undefined || typeof value === "boolean") return value;
    const word =
      typeof value === "string"
        ? /^(?:(true|yes)|false|no)$/i.exec(value)
        : null;
    if (!word) return this.ignore(keyword, "true or false");
    const meant = word[1] !== undefined;
    this.warn(
      "invalid-keyword",
      keyword,
      `\`${keyword}\` is a string; it is read as ${meant}.`,
      `Write ${meant}, without quotes.`,
    );
    return meant;
  }

  text(keyword: string): string | undefined {
    const value = this.raw[keyword];
    if (value === undefined || value === null) return undefined;
    return typeof value === "object"
      ? this.ignore(keyword, "a string")
      : String(value);
  }

  list(keyword: string): SpecNode[] | undefined {
    if (!this.has(keyword)) return undefined;
    const node = this.get(keyword);
    return Array.isArray(node.value)
      ? node.items()
      : this.ignore(keyword, "a list");
  }

  mapping(keyword: string): SpecNode[] {
    const value = this.raw[keyword];
    if (isRecord(value))
      return referredMembers(this.node.get(keyword), this.context);
    if (value !== undefined && value !== null)
      this.ignore(keyword, "a mapping");
    return [];
  }

  readonly lower = (node: SpecNode): Schema =>
    this.context.lowerAt(node, this.scope);

  schema(keyword: string): Schema | undefined {
    return this.has(keyword) ? this.lower(this.node.get(keyword)) : undefined;
  }

  pattern(keyword: string): RegExp | undefined {
    const source = this.text(keyword);
    return source === undefined
      ? undefined
      : this.regExp(source, this.node.get(keyword));
  }

  regExp(source: string, at: SpecNode): RegExp | undefined {
    const compiled = compilePattern(source);
    const { report } = this.context;
    if (compiled?.isTranslated) warnOf(TRANSLATED_PATTERN, at, report);
    if (compiled) {
      const { pattern } = compiled;
      const pace = paceOf(pattern);
      if (pace === "slow") this.context.slowPatterns.set(pattern, at);
      return pace === "linear" ? inLinearTime(pattern) : pattern;
    }
    report({
      code: "invalid-pattern",
      at,
      message:
        "This pattern has no form as a JavaScript regular expression, so it is not checked.",
      mend: "Write it in ECMA-262 syntax, which has no inline flags, nested classes or possessive quantifiers.",
      oncePerKind: true,
    });
    return undefined;
  }
}
