import { HELPERS } from "../../model/checks/helpers.js";
import type { Test } from "../../model/checks/test.js";
import { pascalCase } from "../../support/words.js";
import type { Module } from "../files/module.js";

/** The words that name a private guard: the definition, then the properties on the way. */
export type Path = readonly string[];

const MAX_NAME_LENGTH = 36;

function keysOf(test: Test): string[] {
  if (test.kind === "property") return [test.key];
  if (test.kind === "orNull") return keysOf(test.test);
  return test.kind === "all" ? test.tests.flatMap(keysOf) : [];
}

/** Takes the whole path where it is short, else its shortest free end. Namesakes differ by a property of theirs. */
export function privateGuardName(
  test: Test,
  path: Path,
  module: Module,
): string {
  const words = path.map(pascalCase);
  const ends = words.map((_, index) => `is${words.slice(-index - 1).join("")}`);
  const whole = ends.at(-1)!;
  const bases =
    whole.length <= MAX_NAME_LENGTH
      ? [whole]
      : ends.slice(words.at(-1) === "Item" ? 1 : 0);
  const isFree = (name: string): boolean =>
    module.isFree(name) && !(name in HELPERS);
  const name =
    bases.find(isFree) ??
    keysOf(test)
      .map((key) => `${bases[0]}With${pascalCase(key)}`)
      .find(isFree) ??
    `${whole}Variant`;
  return module.local(name);
}
