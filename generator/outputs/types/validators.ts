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
  type Inline,
} from "../../model/checks/repeats.js";
import type { Test } from "../../model/checks/test.js";
import type { DefinitionPlan, Plan } from "../../plan/plan.js";
import { groupBy } from "../../support/collections.js";

/** Holds the private guards that several files of validators need. The client does not export it. */
const SHARED_MODULE = "shared-guards";

/** The identities of the shared guards that each definition's guard calls. */
type Calls = ReadonlyMap<DefinitionPlan, readonly string[]>;

/** Declares each definition's guard and its Standard Schema. */
export class Validators {
  private readonly plan: Plan;
  private readonly kit: Kit;
  private readonly identities = new Identities();
  private readonly tests = new Map<DefinitionPlan, Test>();

  constructor(plan: Plan, kit: Kit) {
    this.plan = plan;
    this.kit = kit;
  }

  emit(): void {
    const { plan, kit } = this;
    const files = groupBy(plan.definitions, (one) => one.validatorsModule);
    const callsOf = this.sharedCalls([...files.values()]);
    const sharedGuards = this.declareShared(callsOf);

    for (const [path, definitions] of files) {
      const imported = new Map(
        definitions
          .flatMap((one) => callsOf.get(one)!)
          .map((identity) => [identity, sharedGuards.get(identity)]),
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

  private sharedCalls(files: readonly DefinitionPlan[][]): Calls {
    const { plan, kit, identities } = this;
    const inlinesOf = (one: DefinitionPlan): Inline[] =>
      plan.shared?.definitions.has(one.id)
        ? []
        : inlinesIn(this.testOf(one), identities);
    const inlines = files.map((file) =>
      kit.once("inline objects", file, () => file.map(inlinesOf)),
    );
    const repeated = repeatedAcross(inlines.map((file) => file.flat()));
    const calls = inlines.flat().map((own) => outermostOf(own, repeated));
    return new Map(files.flat().map((one, index) => [one, calls[index]!]));
  }

  /** Gives the shared guards by their identities. Each is named by the way to its first use, which only printing that user's guard tells. */
  private declareShared(callsOf: Calls): Map<string, ImportSymbol> {
    const { plan, kit, identities } = this;
    const guards = new Map<string, ImportSymbol>();
    let holder: GuardPrinter | undefined;
    for (const user of plan.definitions) {
      const calls = callsOf.get(user)!;
      if (calls.every((identity) => guards.has(identity))) continue;
      const shared: GuardOptions["shared"] = (test, path) => {
        const identity = identities.of(test);
        if (!calls.includes(identity)) return undefined;
        holder ??= new GuardPrinter(kit.module(SHARED_MODULE), identities, {
          isOfLargeApi: true,
        });
        guards.set(identity, holder.exported(test, path));
        return guards.get(identity);
      };
      const discarded = new Module(user.validatorsModule, plan);
      const printer = new GuardPrinter(discarded, identities, { shared });
      printer.body(this.testOf(user), [user.names.type]);
    }
    return guards;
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
