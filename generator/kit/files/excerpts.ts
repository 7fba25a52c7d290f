// A file that prints a few operations or definitions is printed again only where its excerpt of the plan has changed.
// An excerpt is those subjects, the definitions that they lead to, and what the plan says of the API as a whole.
// No field is listed here to be hashed, so a new one counts at once. What is left out throws when it is read.
import type { Subject } from "../../plan/names/entries.js";
import type { Plan } from "../../plan/plan.js";
import { SpecNode } from "../../spec/load/node.js";
import { closureOf } from "../../support/collections.js";
import { hashOf } from "../../support/hash.js";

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

/** A text that only equal data has, apart from places in the spec. `onText` is shown each string in it. */
function spelt(data: unknown, onText?: (text: string) => void): string {
  if (typeof data === "string") {
    onText?.(data);
    return `${data.length}"${data}`;
  }
  if (typeof data === "function") throw new Error("A plan holds only data.");
  if (typeof data !== "object" || data === null)
    return Object.is(data, -0) ? "-0" : String(data);
  if (data instanceof SpecNode) return "@";
  if (data instanceof RegExp) return `/${spelt(String(data))}`;
  let text = "";
  if (Symbol.iterator in data) {
    for (const item of data as Iterable<unknown>)
      text += `${spelt(item, onText)},`;
    return `[${text}]`;
  }
  for (const key of Object.keys(data)) {
    const value = (data as Record<string, unknown>)[key];
    if (value !== undefined)
      text += `${key.length}"${key}${spelt(value, onText)},`;
  }
  return `{${text}}`;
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
        settings: withheld(plan.settings, "names", "plugins"),
      },
      "spec",
      "operations",
      "omitted",
      "definitions",
      "entries",
    );
  }

  keyOf(subjects: readonly Subject[]): string {
    const { plan } = this;
    const api = { ...plan.api, definitions: undefined };
    this.whole ??= hashOf(spelt({ ...plan, api, definition: undefined }));
    const reached = closureOf(subjects, (one) => this.digestOf(one).named);
    const hashes = [...reached].map((one) => this.digestOf(one).hash);
    return hashOf(this.whole, `${subjects.length}`, hashes.join());
  }

  private digestOf(subject: Subject): Digest {
    let digest = this.digests.get(subject);
    if (digest) return digest;
    const { api, definition } = this.plan;
    const named = new Set<Subject>();
    const text = spelt(subject, (id) => {
      if (api.definitions.has(id)) named.add(definition(id));
    });
    digest = { hash: hashOf(text), named };
    this.digests.set(subject, digest);
    return digest;
  }
}
