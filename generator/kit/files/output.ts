import type {
  Claimant,
  EntryNames,
  Family,
  Subject,
} from "../../plan/names/entries.js";
import type { Plan } from "../../plan/plan.js";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { groupBy } from "../../support/collections.js";
import type { Draft } from "./emit.js";
import {
  isCurrent,
  printAnew,
  type Beyond,
  type Excerpted,
} from "./excerpted.js";
import type { Excerpts } from "./excerpts.js";
import type { Memory, Origin } from "./memory.js";
import { Module } from "./module.js";
import { TakenNames } from "./taken-names.js";

/** A part of a generated client. It reads the plan, and knows of no other output. */
export interface Output extends Claimant {
  /** The name of the plugin that it runs. Faults in its files are that plugin's. */
  readonly plugin?: string;
  emit(plan: Plan, kit: Kit): void | Promise<void>;
}

/** What the outputs of a run share. */
interface Run {
  readonly report: Report;
  readonly excerpts: Excerpts;
  readonly memory: Memory | undefined;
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
  private readonly run: Run;
  private readonly names: EntryNames | undefined;

  constructor({ entry }: Output, plan: Plan, run: Run) {
    this.report = run.report;
    this.run = run;
    this.plan = plan;
    this.names = entry === undefined ? undefined : plan.entries.get(entry);
  }

  /** The module at a path such as `operations/pets`. Asking for one makes its file. */
  module(path: string): Module {
    const name = `${path}.ts`;
    const module =
      this.modules.get(name) ?? new Module(path, this.plan, this.takenNames());
    this.modules.set(name, module);
    return module;
  }

  /** Adds a file that is not built from structures, such as a page of Markdown. */
  text(path: string, text: string): void {
    this.texts.set(path, text);
  }

  /**
   * Adds a file, such as `types/pet.ts`, that prints these subjects and no others. `print` must go only by them, their
   * names, its module's plan and what is `beyond`, since it is not called where the last run had the same.
   */
  excerpt(
    name: string,
    subjects: readonly Subject[],
    print: Excerpted["print"],
    beyond: Beyond = {},
  ): void {
    this.excerpted.push({ name, subjects, print, ...beyond });
  }

  /** Prints each subject in the module at its path. Each module is an excerpt. */
  spread<S extends Subject>(
    subjects: readonly S[],
    pathOf: (subject: S) => string,
    print: (subject: S, module: Module) => void,
  ): void {
    for (const [path, own] of groupBy(subjects, pathOf)) {
      this.excerpt(`${path}.ts`, own, (module) => {
        for (const subject of own) print(subject, module);
      });
    }
  }

  /** The result of work that goes by these subjects alone, as an excerpt does. It is kept between runs. */
  once<T>(job: string, subjects: readonly Subject[], work: () => T): T {
    const { excerpts, memory } = this.run;
    if (!memory) return work();
    const inputs = [job, excerpts.keyOf(subjects, this.names)];
    return memory.recall<T>(inputs) ?? memory.keep(inputs, work());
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
  *drafts(): Generator<[name: string, draft: Draft, origin: Origin]> {
    for (const [name, text] of this.texts) yield [name, text, { runtime: [] }];
    // These go first, since they may declare in the modules.
    for (const file of this.excerpted.splice(0))
      yield [file.name, ...this.draftOf(file)];
    for (const [name, module] of this.modules) {
      yield [name, module.statements(), { runtime: module.runtimeSymbols() }];
      this.modules.delete(name);
    }
  }

  private takenNames(): TakenNames {
    return new TakenNames(this.plan.clientNames, this.names);
  }

  private draftOf(file: Excerpted): [Draft, Origin] {
    const { excerpts, memory } = this.run;
    const key = memory && excerpts.keyOf(file.subjects, this.names);
    const last = memory?.printed(file.name);
    if (
      key &&
      last?.origin &&
      isCurrent(file, key, this.takenNames(), last.origin)
    )
      return [last.text, last.origin];
    return printAnew(file, key, this.takenNames(), excerpts.plan);
  }
}
