// A file that prints a few operations or definitions is printed again only where its excerpt of the plan has changed.
// An excerpt is those subjects, the definitions that they lead to, and what the plan says of the API as a whole.
// No field is listed here to be hashed, so a new one counts at once. What is left out throws when it is read.
import type { EntryNames, Subject } from "../../plan/names/entries.js";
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

/** A text that only equal data has, apart from places in the spec. `meet` is given each string that is no key. */
function textOf(data: unknown, meet?: (text: string) => void): string {
  if (typeof data === "function") throw new Error("A plan holds only data.");
  if (typeof data === "string") {
    meet?.(data);
    return `${data.length}"${data}`;
  }
  if (typeof data !== "object" || data === null)
    return Object.is(data, -0) ? "-0," : `${String(data)},`;
  if (data instanceof SpecNode) return "@";
  if (data instanceof RegExp) return `/${textOf(String(data))}`;
  let text = "";
  if (Symbol.iterator in data) {
    for (const item of data as Iterable<unknown>) text += textOf(item, meet);
    return `[${text}]`;
  }
  for (const key in data) {
    const value = (data as Record<string, unknown>)[key];
    if (value !== undefined) text += textOf(key) + textOf(value, meet);
  }
  return `{${text}}`;
}

/** UTF-8 would make all lone surrogates alike. */
function hashOfText(text: string): string {
  return hashOf(Buffer.from(text, "utf16le"));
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
    this.whole ??= hashOfText(textOf({ ...plan, api, definition: undefined }));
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
    const named = new Set<Subject>();
    // The file that a definition comes from is a place too, so a spec may be renamed.
    const text = textOf({ ...subject, source: undefined }, (id) => {
      if (api.definitions.has(id)) named.add(definition(id));
    });
    digest = { hash: hashOfText(text), named };
    this.digests.set(subject, digest);
    return digest;
  }
}
