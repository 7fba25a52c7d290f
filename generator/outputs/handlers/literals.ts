import { Outlines } from "../../decoding/outlines.js";
import { checkOf } from "../../kit/guards.js";
import type { Module } from "../../kit/module.js";
import { StructureKind } from "../../kit/morph.js";
import type { RuntimeType } from "../../kit/runtime/index.js";
import { braces, brackets } from "../../kit/syntax.js";
import { literal, regExp, valueKey } from "../../kit/text.js";
import { isRecord, type Json } from "../../model/json.js";
import type { Schema } from "../../model/schema.js";
import type { Check } from "../../runtime/checks/issues.js";
import { camelCase } from "../../text/words.js";
import { Redactions } from "./redactions.js";

/** Stands in the data for a function, and gives its source text. `subject` names the private guards that it may need. */
type Link = (subject: string) => string;

type NamedKind = "Outline" | "Redaction";

const TYPES = {
  Encoding: ["runtime/server/endpoint", "Encoding"],
  Outline: ["runtime/server/outline", "Outline"],
  Redaction: ["runtime/server/redaction", "Redaction"],
  Scheme: ["runtime/server/endpoint", "Scheme"],
} as const satisfies Record<string, RuntimeType>;

type MemberType = keyof typeof TYPES;

/** The objects whose keys come from the spec, each with the type of its members. */
const KEYED_BY_SPEC = new Map<string, MemberType>([
  ["encodings", "Encoding"],
  ["members", "Redaction"],
  ["properties", "Outline"],
]);

function source(link: Link): never {
  return link as never;
}

/** Writes what the server's runtime knows of operations, as literals in one module. */
export class LiteralPrinter {
  readonly module: Module;
  readonly outlines: Outlines;
  readonly redactions: Redactions;
  private readonly functionNames = new Map<string, string>();

  constructor(module: Module) {
    const { definitions } = module.plan.api;
    const check = (schema: Schema): Check => this.check(schema);
    this.module = module;
    this.outlines = new Outlines(definitions, {
      check,
      named: (id, make) => this.named("Outline", id, make),
    });
    this.redactions = new Redactions(definitions, {
      check,
      named: (id, make) => this.named("Redaction", id, make),
    });
  }

  check(schema: Schema): Check {
    return source((subject) => checkOf(schema, this.module, subject));
  }

  /** A member that is `undefined` is left out. `kind` is the type of the members, where their keys come from the spec. */
  print(value: unknown, subject: string, kind?: MemberType): string {
    if (typeof value === "function") return value(subject);
    if (value instanceof RegExp)
      return regExp(value, () => this.module.global("RegExp"));
    if (Array.isArray(value))
      return brackets(value.map((item) => this.print(item, subject)));
    if (!isRecord(value)) return literal(value as Json);
    const members = Object.entries(value).map(([key, member]) => {
      if (member === undefined) return undefined;
      const text = this.print(
        member,
        subject,
        kind ? undefined : KEYED_BY_SPEC.get(key),
      );
      // Under a name such as `constructor`, the compiler would expect what `Object` has there.
      const assertion = kind && key in {} ? ` as ${this.typeOf(kind)}` : "";
      return `${/^[1-5]\d\d$/.test(key) ? key : valueKey(key)}: ${text}${assertion}`;
    });
    return braces(members);
  }

  private typeOf(kind: MemberType): string {
    const type: RuntimeType = TYPES[kind];
    return this.module.type(...type);
  }

  /** A private function for what is known of a definition, which may refer to itself. */
  private named(kind: NamedKind, id: string, make: () => unknown): never {
    return source(() => {
      const key = `${kind} ${id}`;
      const known = this.functionNames.get(key);
      if (known) return known;
      const { type } = this.module.plan.definition(id).names;
      const name = this.module.local(camelCase(`${kind} of ${type}`));
      this.functionNames.set(key, name);
      const statements = `return ${this.print(make(), type)};`;
      this.module.add({
        kind: StructureKind.Function,
        name,
        returnType: this.typeOf(kind),
        statements,
      });
      return name;
    });
  }
}
