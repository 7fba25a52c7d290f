import { exportedConstant } from "../../kit/files/constant.js";
import { Module } from "../../kit/files/module.js";
import type { Kit } from "../../kit/files/output.js";
import { runtimeValue, type ImportSymbol } from "../../kit/files/symbols.js";
import {
  guardFunction,
  GuardPrinter,
  type GuardOptions,
} from "../../kit/printers/guard-printer.js";
import { plannerFor } from "../../kit/printers/guards.js";
import { passOnGuard, passOnSchema } from "../../kit/printers/shared.js";
import { typeOf } from "../../kit/printers/types.js";
import {
  Identities,
  inlinesIn,
  outermostOf,
  repeatedAcross,
} from "../../model/checks/repeats.js";
import type { Test } from "../../model/checks/test.js";
import type { DefinitionPlan, Plan } from "../../plan/plan.js";
import { groupBy } from "../../support/collections.js";

/** Holds the private guards that several files of validators need. The client does not export it. */
const SHARED_MODULE = "shared-guards";

/** Declares each definition's guard and its Standard Schema. */
export class Validators {
  private readonly plan: Plan;
  private readonly kit: Kit;
  private readonly identities = new Identities();
  private readonly tests = new Map<DefinitionPlan, Test>();
  /** By the identities of their tests. */
  private readonly sharedGuards = new Map<string, ImportSymbol>();
  private sharedPrinter: GuardPrinter | undefined;

  constructor(plan: Plan, kit: Kit) {
    this.plan = plan;
    this.kit = kit;
  }

  emit(): void {
    const { plan, kit } = this;
    const files = groupBy(plan.definitions, (one) => one.validatorsModule);
    const inlines = [...files.values()].map((definitions) =>
      kit.once("inline objects", definitions, () =>
        definitions.map((one) =>
          plan.shared?.definitions.has(one.id)
            ? []
            : inlinesIn(this.testOf(one), this.identities),
        ),
      ),
    );
    const repeated = repeatedAcross(inlines.map((file) => file.flat()));
    const calls = inlines.flat().map((own) => outermostOf(own, repeated));
    const callsOf = new Map(
      [...files.values()].flat().map((one, index) => [one, calls[index]!]),
    );
    for (const one of plan.definitions) this.share(one, callsOf.get(one)!);

    for (const [path, definitions] of files) {
      const imported = new Map(
        definitions
          .flatMap((one) => callsOf.get(one)!)
          .map((identity) => [identity, this.sharedGuards.get(identity)]),
      );
      const print = (module: Module): void => {
        const printer = new GuardPrinter(module, this.identities, {
          shared: (test) => imported.get(this.identities.of(test)),
          isOfLargeApi: path.includes("/"),
        });
        for (const one of definitions) this.declare(one, printer, module);
      };
      kit.excerpt(`${path}.ts`, definitions, print, { given: [...imported] });
    }
  }

  private testOf(definition: DefinitionPlan): Test {
    const { plan, tests } = this;
    // A shared definition may have the same name in its folder.
    const key = `${plan.shared ? "own " : ""}${definition.names.type}`;
    const test =
      tests.get(definition) ?? plannerFor(plan).definitionTest(definition, key);
    tests.set(definition, test);
    return test;
  }

  /** A shared guard is named by the way to its first use, which only printing that guard tells. */
  private share(definition: DefinitionPlan, calls: readonly string[]): void {
    const { identities, sharedGuards } = this;
    if (calls.every((identity) => sharedGuards.has(identity))) return;
    const discarded = new Module(definition.validatorsModule, this.plan);
    const shared: GuardOptions["shared"] = (test, path) => {
      const identity = identities.of(test);
      if (!calls.includes(identity)) return undefined;
      const holder = (this.sharedPrinter ??= new GuardPrinter(
        this.kit.module(SHARED_MODULE),
        identities,
        { isOfLargeApi: true },
      ));
      sharedGuards.set(identity, holder.exported(test, path));
      return sharedGuards.get(identity);
    };
    const printer = new GuardPrinter(discarded, identities, { shared });
    printer.body(this.testOf(definition), [definition.names.type]);
  }

  private declare(
    definition: DefinitionPlan,
    printer: GuardPrinter,
    module: Module,
  ): void {
    const { id, names } = definition;
    if (!passOnGuard(definition, module)) {
      const type = typeOf({ kind: "ref", id }, module);
      const body = printer.body(this.testOf(definition), [names.type]);
      module.add({
        ...guardFunction(names.guard, `value is ${type}`, body),
        isExported: true,
      });
      printer.addFunctions();
    }
    // With `jsonSchemas`, `schemas.ts` declares it.
    if (module.plan.settings.jsonSchemas || passOnSchema(definition, module))
      return;
    const schemaOf = module.use(runtimeValue("checks", "schemaOf"));
    module.add(
      // The annotation lets a bundler drop a schema that is not used.
      exportedConstant(
        names.schema,
        `/* @__PURE__ */ ${schemaOf}(${names.guard})`,
      ),
    );
  }
}
