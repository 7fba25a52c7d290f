import { hashOf } from "../../support/hash.js";
import type { Argument, Test } from "./test.js";

/** Whether a test reads properties, which one expression within another would make hard to follow. */
export function needsFunction(test: Test): boolean {
  if (test.kind === "all") return test.tests.some(needsFunction);
  if (test.kind === "orNull") return needsFunction(test.test);
  return test.kind === "property" || test.kind === "switch";
}

/** Gives equal tests the same hash, in any run. Each test is read once, however deep it lies. */
export class Identities {
  private readonly known = new Map<Test, string>();

  of(test: Test): string {
    const identity = this.known.get(test) ?? hashOf(this.textOf(test));
    this.known.set(test, identity);
    return identity;
  }

  private textOf(argument: Argument): string {
    const texts = (parts: readonly Argument[]): string =>
      parts.map((part) => this.partOf(part)).join();
    switch (argument.kind) {
      case "literal":
        return JSON.stringify(argument.value);
      case "scalar":
        return `scalar(${JSON.stringify(argument.scalar.key)})`;
      case "pattern":
        return JSON.stringify(String(argument.pattern));
      case "list":
        return `[${texts(argument.items)}]`;
      case "call":
        return `${argument.helper}(${texts(argument.args)})`;
      case "property":
        return `${argument.helper}(${JSON.stringify(argument.key)},${this.partOf(argument.test)})`;
      case "guard":
        return `guard(${JSON.stringify(argument.id)})`;
      case "all":
      case "orNull":
        return `${argument.kind}(${texts(partsOf(argument))})`;
      case "switch": {
        const tags = argument.cases.map(({ values }) => values);
        return `switch(${JSON.stringify([argument.key, tags])},${texts(partsOf(argument))})`;
      }
    }
  }

  private partOf(part: Argument): string {
    const isNested = part.kind === "all" || part.kind === "switch";
    return isNested ? `#${this.of(part)}` : this.textOf(part);
  }
}

function partsOf(argument: Argument): readonly Argument[] {
  switch (argument.kind) {
    case "list":
      return argument.items;
    case "call":
      return argument.args;
    case "all":
      return argument.tests;
    case "property":
    case "orNull":
      return [argument.test];
    case "switch": {
      const tests = argument.cases.map(({ test }) => test);
      return argument.untagged ? [...tests, argument.untagged] : tests;
    }
    default:
      return [];
  }
}

/** The test of an inline object, and of those inside it. */
export interface Inline {
  readonly identity: string;
  readonly inner: readonly Inline[];
}

export function inlinesIn(test: Argument, identities: Identities): Inline[] {
  const inlines: Inline[] = [];
  const visit = (part: Argument): void => {
    const isComposite =
      part.kind === "all" || part.kind === "orNull" || part.kind === "switch";
    if (!isComposite || !needsFunction(part))
      return partsOf(part).forEach(visit);
    const identity = identities.of(part);
    inlines.push({ identity, inner: inlinesIn(part, identities) });
  };
  // A nullable object is one function.
  partsOf(test.kind === "orNull" ? test.test : test).forEach(visit);
  return inlines;
}

/** The identities that occur in more than one file. */
export function repeatedAcross(
  files: Iterable<readonly Inline[]>,
): Set<string> {
  const all = (inlines: readonly Inline[]): string[] =>
    inlines.flatMap(({ identity, inner }) => [identity, ...all(inner)]);
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const inlines of files) {
    for (const identity of new Set(all(inlines)))
      (seen.has(identity) ? repeated : seen).add(identity);
  }
  return repeated;
}

/** Those of `repeated` that a guard calls by name. What lies inside them is their own affair. */
export function outermostOf(
  inlines: readonly Inline[],
  repeated: ReadonlySet<string>,
): string[] {
  return inlines.flatMap(({ identity, inner }) =>
    repeated.has(identity) ? identity : outermostOf(inner, repeated),
  );
}
