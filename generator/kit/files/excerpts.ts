// A file that prints a few operations or definitions is printed again only where its excerpt of the plan has changed.
// An excerpt is those subjects, the definitions that they lead to, and what the plan says of the API as a whole.
// No field is listed here to be hashed, so a new one counts at once. What is left out throws when it is read.
import type { EntryNames, Subject } from "../../plan/names/entries.js";
import type { Plan } from "../../plan/plan.js";
import { SpecNode } from "../../spec/load/node.js";
import { closureOf } from "../../support/collections.js";
import { hashOf } from "../../support/hash.js";

const MARKS = { place: 0, list: 1, object: 2, end: 3 };

/** A copy in which these members cannot be read. */
function withheld<T extends object>(
  whole: T,
  ...keys: (keyof T & string)[]
): T {
  const part = { ...whole };
  for (const key of keys) {
    Object.defineProperty(part, key, {
      enumerable: false,
      get() {
        throw new Error(`A file that is printed from an excerpt read ${key}.`);
      },
    });
  }
  return part;
}

/** Flattens data to a list that only equal data has, apart from places in the spec. */
function flatten(data: unknown, list: unknown[]): unknown[] {
  if (typeof data === "function") throw new Error("A plan holds only data.");
  if (typeof data === "string" || typeof data === "boolean") list.push(data);
  else if (typeof data !== "object" || data === null)
    list.push([Object.is(data, -0) ? "-0" : String(data)]);
  else if (data instanceof SpecNode) list.push(MARKS.place);
  else if (data instanceof RegExp) list.push([String(data)]);
  else if (Symbol.iterator in data) {
    list.push(MARKS.list);
    for (const item of data as Iterable<unknown>) flatten(item, list);
    list.push(MARKS.end);
  } else {
    list.push(MARKS.object);
    for (const key in data) {
      const value = (data as Record<string, unknown>)[key];
      if (value === undefined) continue;
      list.push(key);
      flatten(value, list);
    }
    list.push(MARKS.end);
  }
  return list;
}

interface Digest {
  readonly hash: string;
  /** The definitions whose ids it holds, in whatever field. */
  readonly named: ReadonlySet<Subject>;
}

export class Excerpts {
  /** What such a file may read. It reaches a definition by an id that its subjects hold. */
  readonly plan: Plan;
  private readonly digests = new Map<Subject, Digest>();
  private whole: string | undefined;

  constructor(plan: Plan) {
    this.plan = withheld(
      {
        ...plan,
        api: withheld(plan.api, "operations", "operationKeys", "payloads"),
        settings: withheld(
          plan.settings,
          "names",
          "plugins",
          "input",
          "overlays",
        ),
      },
      "spec",
      "operations",
      "omitted",
      "definitions",
      "entries",
      "clientNames",
    );
  }

  keyOf(subjects: readonly Subject[], names: EntryNames | undefined): string {
    const { plan } = this;
    const api = { ...plan.api, definitions: undefined };
    this.whole ??= hashOf(
      JSON.stringify(flatten({ ...plan, api, definition: undefined }, [])),
    );
    const reached = closureOf(subjects, (one) => this.digestOf(one).named);
    const hashes = [...reached].map((one) => this.digestOf(one).hash);
    const allotted = names && [
      [...names.fixed],
      [...reached].map((one) => [...names.of(one).values()]),
    ];
    return hashOf(
      this.whole,
      JSON.stringify([subjects.length, hashes, allotted]),
    );
  }

  private digestOf(subject: Subject): Digest {
    let digest = this.digests.get(subject);
    if (digest) return digest;
    const { api, definition } = this.plan;
    // The file that a definition comes from is a place too, so a spec may be renamed.
    const list = flatten({ ...subject, source: undefined }, []);
    const named = new Set<Subject>();
    for (const item of list) {
      if (typeof item === "string" && api.definitions.has(item))
        named.add(definition(item));
    }
    digest = { hash: hashOf(JSON.stringify(list)), named };
    this.digests.set(subject, digest);
    return digest;
  }
}
