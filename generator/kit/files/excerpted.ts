// A file that is printed from an excerpt of the plan, or else kept from the last run.
import type { Subject } from "../../plan/names/entries.js";
import type { Plan } from "../../plan/plan.js";
import { hashOf } from "../../support/hash.js";
import type { Draft } from "./emit.js";
import type { Declare, Origin } from "./memory.js";
import { Module } from "./module.js";
import type { TakenNames } from "./taken-names.js";

/** What else a file goes by. */
export interface Beyond {
  /** JSON. */
  readonly given?: unknown;
  /** Is called also where the file is kept, as it was when the file was printed. */
  readonly declare?: Declare;
}

export interface Excerpted extends Beyond {
  readonly name: string;
  readonly subjects: readonly Subject[];
  /** Fills the module, or gives the text of a file that is no module. */
  readonly print: (module: Module, declare: Declare) => string | void;
}

/** `excerpt` is the key of the file's excerpt. */
function keyOf(
  { given }: Excerpted,
  excerpt: string,
  taken: TakenNames,
  asked: readonly string[],
): string {
  return hashOf(excerpt, JSON.stringify([given]), taken.answersFor(asked));
}

/** Whether printing the file would give what it gave at this origin. */
export function isCurrent(
  file: Excerpted,
  excerpt: string,
  taken: TakenNames,
  { key, asked = [], declared = [] }: Origin,
): boolean {
  return (
    key === keyOf(file, excerpt, taken, asked) &&
    // Up to the first name that differs, printing would make the same requests.
    declared.every(([request, name]) => file.declare!(...request) === name)
  );
}

/** Without the key of its excerpt, the file is never kept. */
export function printAnew(
  file: Excerpted,
  excerpt: string | undefined,
  taken: TakenNames,
  plan: Plan,
): [Draft, Origin] {
  const module = new Module(file.name.replace(/\.\w+$/, ""), plan, taken);
  const declared = new Map<string, [string[], string]>();
  const declare: Declare = (...request) => {
    const name = file.declare!(...request);
    declared.set(JSON.stringify(request), [request, name]);
    return name;
  };
  const draft = file.print(module, declare) ?? module.statements();
  const asked = [...taken.asked];
  const origin: Origin = {
    key: excerpt && keyOf(file, excerpt, taken, asked),
    asked,
    declared: [...declared.values()],
    runtime: module.runtimeSymbols(),
  };
  return [draft, origin];
}
