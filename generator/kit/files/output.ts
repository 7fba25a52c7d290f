import type {
  Claimant,
  EntryNames,
  Family,
  Subject,
} from "../../plan/names/entries.js";
import type { Plan } from "../../plan/plan.js";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { hashOf } from "../../support/hash.js";
import type { Draft } from "./emit.js";
import type { Excerpts } from "./excerpts.js";
import type { Memory, Origin } from "./memory.js";
import { Module } from "./module.js";
import type { ImportSymbol } from "./symbols.js";

/** A part of a generated client. It reads the plan, and knows of no other output. */
export interface Output extends Claimant {
  /** The name of the plugin that it runs. Faults in its files are that plugin's. */
  readonly plugin?: string;
  emit(plan: Plan, kit: Kit): void | Promise<void>;
}

/** A file that is printed from an excerpt of the plan. */
interface Excerpted {
  readonly name: string;
  readonly subjects: readonly Subject[];
  /** Fills the module, or gives the text of a file that is no module. */
  readonly print: (module: Module) => string | void;
}

function runtimeOf(module: Module): ImportSymbol[] {
  return module.symbols().filter(({ origin }) => origin === "runtime");
}

/** What one output writes with. It reaches only that output's files and names. */
export class Kit {
  /** By their paths in the client. */
  readonly modules = new Map<string, Module>();
  /** Finished text, by its path in the client. */
  readonly texts = new Map<string, string>();
  /** Takes warnings. */
  readonly report: Report;
  private readonly excerpted: Excerpted[] = [];
  private readonly plan: Plan;
  private readonly names: EntryNames | undefined;

  constructor({ entry }: Output, plan: Plan, report: Report) {
    this.report = report;
    this.plan = plan;
    this.names = entry === undefined ? undefined : plan.entries.get(entry);
  }

  /** The module at a path such as `operations/pets`. Asking for one makes its file. */
  module(path: string): Module {
    const name = `${path}.ts`;
    const module =
      this.modules.get(name) ?? new Module(path, this.plan, this.names);
    this.modules.set(name, module);
    return module;
  }

  /** Adds a file that is not built from structures, such as a page of Markdown. */
  text(path: string, text: string): void {
    this.texts.set(path, text);
  }

  /**
   * Adds a file, such as `types/pet.ts`, that prints these subjects and no others. `print` must go by them and by its
   * module's plan alone, since it is not called where the last run had the same.
   */
  excerpt(
    name: string,
    subjects: readonly Subject[],
    print: Excerpted["print"],
  ): void {
    this.excerpted.push({ name, subjects, print });
  }

  /** The name that a claimed family was allotted for an operation or a definition; `undefined` where it has none. */
  nameOf<S extends Subject>(family: Family<S>, subject: S): string | undefined {
    return this.names?.of(subject).get(family);
  }

  /** Whether a fixed name was granted. In `index.ts` it is not where the spec has that name. */
  isGranted(name: string): boolean {
    return this.names?.fixed.has(name) ?? false;
  }

  /** Hands over its files, and lets go of each. */
  *drafts(
    excerpts: Excerpts,
    memory: Memory | undefined,
  ): Generator<[name: string, draft: Draft, origin: Origin]> {
    const { names } = this;
    for (const [name, text] of this.texts) yield [name, text, { runtime: [] }];
    for (const [name, module] of this.modules) {
      yield [name, module.statements(), { runtime: runtimeOf(module) }];
      this.modules.delete(name);
    }
    const claimed = JSON.stringify(
      names && [[...names.fixed], [...names.derived]],
    );
    for (const { name, subjects, print } of this.excerpted) {
      const key = memory && hashOf(excerpts.keyOf(subjects), claimed ?? "");
      const known = key && memory.printed(name, key);
      if (known) {
        yield [name, known.text, known.origin];
        continue;
      }
      const path = name.replace(/\.\w+$/, "");
      const module = new Module(path, excerpts.plan, names);
      const draft = print(module) ?? module.statements();
      yield [name, draft, { key, runtime: runtimeOf(module) }];
    }
  }
}
