import { Outlines } from "../../plan/wire/outlines.js";
import { codecOf } from "../../kit/printers/codecs.js";
import { DataPrinter, source } from "../../kit/printers/data-printer.js";
import { checkOf, writtenCheckOf } from "../../kit/printers/guards.js";
import type { Module } from "../../kit/files/module.js";
import { StructureKind } from "../../kit/files/morph.js";
import { runtimeType, type ImportSymbol } from "../../kit/files/symbols.js";
import type { Schema } from "../../model/schema.js";
import type { Check } from "../../runtime/checks/issues.js";
import { camelCase } from "../../support/words.js";

const TYPES = {
  Encoding: runtimeType("server", "Encoding"),
  Outline: runtimeType("server", "Outline"),
  Redaction: runtimeType("server", "Redaction"),
  UnionMember: runtimeType("server", "UnionMember"),
} satisfies Record<string, ImportSymbol>;

/** Writes what the server's runtime knows of operations, as literals in one module. */
export class LiteralPrinter extends DataPrinter {
  readonly outlines: Outlines;
  private readonly functionNames = new Map<string, string>();
  private readonly checkOf: typeof writtenCheckOf;

  /** What is opened stays so only for the webhooks, which are read as answers are. */
  constructor(module: Module, rules: "written" | "opened" = "written") {
    super(
      module,
      {
        encodings: TYPES.Encoding,
        members: TYPES.Redaction,
        properties: TYPES.Outline,
      },
      {
        all: TYPES.Redaction,
        any: TYPES.UnionMember,
        members: TYPES.Outline,
        prefixItems: TYPES.Outline,
      },
    );
    this.checkOf = rules === "written" ? writtenCheckOf : checkOf;
    this.outlines = new Outlines(module.plan.api.definitions, {
      check: (schema) => this.codec(schema),
      named: (id, make) =>
        source(() => this.named("Outline", "outline", id, make)),
    });
  }

  check(schema: Schema): Check {
    return source((subject) => this.checkOf(schema, this.module, subject));
  }

  /** The check of a value that is read or sent. */
  codec(schema: Schema): Check {
    const { module } = this;
    return source((subject) =>
      codecOf(schema, this.checkOf(schema, module, subject), module, subject),
    );
  }

  /** Declares a function for what is known of a definition, which may refer to itself, and gives its name. */
  named(
    kind: "Outline" | "Redaction",
    words: string,
    id: string,
    make: () => unknown,
  ): string {
    const key = `${words} ${id}`;
    const known = this.functionNames.get(key);
    if (known) return known;
    const { type } = this.module.plan.definition(id).names;
    const name = this.module.local(camelCase(`${words} of ${type}`));
    this.functionNames.set(key, name);
    const statements = `return ${this.print(make(), type)};`;
    this.module.add({
      kind: StructureKind.Function,
      // The modules of all tags share the redactions.
      isExported: kind === "Redaction",
      name,
      returnType: this.module.use(TYPES[kind]),
      statements,
    });
    return name;
  }
}
