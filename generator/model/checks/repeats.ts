import type { Argument, Test } from "./test.js";

/** Whether a test reads properties, which one expression within another would make hard to follow. */
export function needsFunction(test: Test): boolean {
  if (test.kind === "all") return test.tests.some(needsFunction);
  if (test.kind === "orNull") return needsFunction(test.test);
  return test.kind === "property" || test.kind === "switch";
}

/** Gives equal tests the same number. Each test is read once, however deep it lies. */
export class Identities {
  private readonly byTest = new Map<Test, number>();
  private readonly byText = new Map<string, number>();

  of(test: Test): number {
    let identity = this.byTest.get(test);
    if (identity !== undefined) return identity;
    const text = this.textOf(test);
    identity = this.byText.get(text) ?? this.byText.size;
    this.byText.set(text, identity);
    this.byTest.set(test, identity);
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

/** The identities of the inline objects that occur in more than one file. Each test comes with its file. */
export function repeatedAcrossFiles(
  tests: Iterable<readonly [file: string, test: Test]>,
  identities: Identities,
): Set<number> {
  const firstFiles = new Map<number, string>();
  const repeated = new Set<number>();
  const visit = (part: Argument, file: string): void => {
    const isComposite =
      part.kind === "all" || part.kind === "orNull" || part.kind === "switch";
    if (isComposite && needsFunction(part)) {
      const identity = identities.of(part);
      const first = firstFiles.get(identity) ?? file;
      firstFiles.set(identity, first);
      if (first !== file) repeated.add(identity);
    }
    for (const inner of partsOf(part)) visit(inner, file);
  };
  for (const [file, test] of tests) {
    for (const part of partsOf(test)) visit(part, file);
  }
  return repeated;
}
