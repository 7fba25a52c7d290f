import { printJson, source } from "../../kit/printers/data-printer.js";
import { writtenCheckOf } from "../../kit/printers/guards.js";
import type { Declare } from "../../kit/files/memory.js";
import type { Module } from "../../kit/files/module.js";
import { runtimeValue } from "../../kit/files/symbols.js";
import type { RequestBody } from "../../model/api.js";
import { needsReviving } from "../../model/revival.js";
import type { Definitions, Property, Schema } from "../../model/schema.js";
import type { OperationPlan, Plan } from "../../plan/plan.js";
import type { Redaction } from "../../runtime/server/redaction.js";
import { isRecord, type Json } from "../../support/json.js";
import { Defaults } from "./defaults.js";
import { Home } from "./home.js";
import { NarrowTypes } from "./narrow-types.js";
import { LiteralPrinter } from "./literals.js";
import { Redactions, type Direction, type Way } from "./redactions.js";

/** What handlers are given and what they send. That of each definition is written once, in a module of its own. */
export class Shapes {
  readonly home: Home;
  readonly defaults: Defaults;
  private readonly definitions: Definitions;
  private readonly redactions: Redactions;
  private readonly received: NarrowTypes;
  private readonly sent: NarrowTypes;
  private homePrinter: LiteralPrinter | undefined;

  constructor({ api }: Plan, module: () => Module) {
    const home = new Home(module, this.declare);
    const defaults = new Defaults(api);
    this.definitions = api.definitions;
    this.defaults = defaults;
    this.redactions = new Redactions(api.definitions, defaults);
    this.received = new NarrowTypes(
      "Received",
      api.definitions,
      home,
      defaults,
    );
    this.sent = new NarrowTypes("Sent", api.definitions, home);
    this.home = home;
  }

  /** The operation with the schemas that its handler's type is printed from. */
  typed(operation: OperationPlan): OperationPlan {
    return {
      ...operation,
      ...this.received.requestOf(operation),
      responses: this.sent.responsesOf(operation),
    };
  }

  redactionOf(
    schema: Schema,
    direction: Direction,
    printer: LiteralPrinter,
  ): Redaction | undefined {
    return this.redactions.of(schema, this.wayOf(direction, printer));
  }

  /** For those of a group's parameters that have a default or properties. */
  redactionOfGroup(
    parameters: readonly Property[],
    printer: LiteralPrinter,
  ): Redaction | undefined {
    const way = this.wayOf("request", printer);
    const members = parameters
      .map((one) => [one.name, this.redactions.ofProperty(one, way)])
      .filter(([, redaction]) => redaction);
    return members.length > 0
      ? { members: Object.fromEntries(members) }
      : undefined;
  }

  defaultOfBody(
    body: RequestBody,
    printer: LiteralPrinter,
  ): (() => unknown) | undefined {
    const value = this.defaults.ofBody(body);
    return value === undefined
      ? undefined
      : this.wayOf("request", printer).links.value(
          value,
          body.contents[0]!.schema,
        );
  }

  private wayOf(direction: Direction, printer: LiteralPrinter): Way {
    const { module } = printer;
    return {
      direction,
      links: {
        check: (schema) => printer.check(schema),
        named: (id, own) =>
          source(() => this.home.nameIn(module, "value", own, id)),
        value: (value, schema) =>
          source(
            (subject) =>
              `() => ${this.valueOf(value, schema, module, subject)}`,
          ),
      },
    };
  }

  private valueOf(
    value: Json,
    schema: Schema,
    module: Module,
    subject: string,
  ): string {
    const text = printJson(value);
    if (!needsReviving(schema, this.definitions))
      return isRecord(value) ? `(${text})` : text;
    const revive = module.use(runtimeValue("checks", "reviveParsed"));
    return `${revive}(${text}, ${writtenCheckOf(schema, module, subject)})`;
  }

  readonly declare: Declare = (kind, id) => {
    if (kind === "Received") return this.received.declare(id);
    if (kind === "Sent") return this.sent.declare(id);
    const printer = (this.homePrinter ??= new LiteralPrinter(
      this.home.module(),
    ));
    const words = kind === "request" ? "request redaction" : "redaction";
    const { schema } = this.definitions.get(id)!;
    return printer.named(
      "Redaction",
      words,
      id,
      () => this.redactionOf(schema, kind as Direction, printer) ?? {},
    );
  };
}
