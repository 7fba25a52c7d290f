import type {
  Claimant,
  EntryNames,
  Family,
  Subject,
} from "../../plan/names/entries.js";
import type { Plan } from "../../plan/plan.js";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { Module } from "./module.js";

/** A part of a generated client. It reads the plan, and knows of no other output. */
export interface Output extends Claimant {
  /** The name of the plugin that it runs. Faults in its files are that plugin's. */
  readonly plugin?: string;
  emit(plan: Plan, kit: Kit): void | Promise<void>;
}

/** What one output writes with. It reaches only that output's files and names. */
export class Kit {
  /** By their paths in the client. */
  readonly modules = new Map<string, Module>();
  /** Finished text, by its path in the client. */
  readonly texts = new Map<string, string>();
  /** Takes warnings. */
  readonly report: Report;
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

  /** The name that a claimed family was allotted for an operation or a definition; `undefined` where it has none. */
  nameOf<S extends Subject>(family: Family<S>, subject: S): string | undefined {
    return this.names?.of(subject).get(family);
  }

  /** Whether a fixed name was granted. In `index.ts` it is not where the spec has that name. */
  isGranted(name: string): boolean {
    return this.names?.fixed.has(name) ?? false;
  }
}
