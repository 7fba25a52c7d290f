// The name of each type and function. All other names are derived from these.
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api, Operation } from "../../model/api.js";
import { identityOf } from "../../model/operation-words.js";
import type { Definition, Derivation } from "../../model/schema.js";
import type { FunctionNamer } from "../../spec/lower/function-names.js";
import { pascalCase } from "../../support/words.js";
import { Allotter, type Wish } from "./allotter.js";
import { Naming } from "./naming.js";
import { shortFunctionNames } from "./short-functions.js";
import { assembledBodies, shortTypeNames } from "./short-types.js";
import { uncontestedNames } from "./uncontested.js";
import {
  ALWAYS_EXPORTED,
  functionWish,
  isUsable,
  preferring,
  typeWish,
} from "./wishes.js";

export type Subject = Definition | Operation;

function shortNamesOf(
  subjects: readonly Subject[],
  operations: readonly Operation[],
  wishOf: (subject: Subject) => Wish,
): Map<Subject, string> {
  return uncontestedNames(subjects, (subject) => {
    const names = (
      "method" in subject
        ? shortFunctionNames(subject)
        : shortTypeNames(subject, operations)
    ).filter(isUsable);
    return names.length > 0 ? names : [wishOf(subject).choices[0]!];
  });
}

/** First the names that the spec declares, then those of inline types, then those of input types. */
export function allotBaseNames(
  { operations, definitions }: Pick<Api, "operations" | "definitions">,
  naming: Naming,
  allotter: Allotter,
  report: Report,
): Map<Subject, string> {
  const names = new Map<Subject, string>();
  const allot = <T extends Subject>(
    subjects: readonly T[],
    wishOf: (subject: T) => Wish,
  ): void =>
    allotter
      .allot(subjects, wishOf)
      .forEach((name, subject) => names.set(subject, name));

  const specWish = (subject: Subject): Wish =>
    "method" in subject
      ? functionWish(subject, report)
      : typeWish(subject, report);

  const bodies = naming.isShort
    ? assembledBodies(operations, definitions)
    : new Map<string, Operation>();
  const all = [...definitions.values()];
  const isDeclared = ({ id, declared }: Definition): boolean =>
    declared && !bodies.has(id);
  const declared = [...all.filter(isDeclared), ...operations];
  const short = naming.isShort
    ? shortNamesOf(declared, operations, specWish)
    : undefined;
  allot(declared, (subject) =>
    naming.decide(subject, preferring(short?.get(subject), specWish(subject))),
  );

  const owners = new Map<string, Subject>([
    // A schema inside an operation knows only the place of its owner.
    ...operations.map((one) => [`#${one.at.pointer}`, one] as const),
    ...definitions,
    ...operations.map((one) => [identityOf(one), one] as const),
  ]);
  const derivationOf = (definition: Definition): Derivation | undefined => {
    const sender = bodies.get(definition.id);
    return sender
      ? { owner: identityOf(sender), suffix: "body" }
      : definition.derivation;
  };
  const derivedWish = (definition: Definition): Wish => {
    const wish = typeWish(definition, report);
    const derivation = derivationOf(definition);
    const owner = derivation && owners.get(derivation.owner);
    if (!owner || !names.has(owner) || !naming.mayHaveRenamed(owner))
      return naming.decide(definition, wish);
    const { prefix = "", suffix = "" } = derivation;
    const name = pascalCase(`${prefix} ${names.get(owner)} ${suffix}`);
    const following = typeWish(
      { ...definition, name, declared: false, qualifier: "inline" },
      report,
    );
    // The `schema` function has had its say on a type's name, and so on the names made of it.
    return "method" in owner ? naming.decide(definition, following) : following;
  };
  const derived = all.filter((definition) => !isDeclared(definition));
  allot(
    derived.filter(({ inputOf }) => inputOf === undefined),
    derivedWish,
  );
  allot(
    derived.filter(({ inputOf }) => inputOf !== undefined),
    ({ id, inputOf }) => {
      const base = names.get(definitions.get(inputOf!)!)!;
      return {
        rank: 0,
        key: id,
        choices: [`${base}Input`, `${base}WriteInput`],
      };
    },
  );
  return names;
}

/** For `include` and `exclude`, which choose before there is a plan. */
export const nameFunctions: FunctionNamer = (operations, settings, root) => {
  const ignore = (): void => {};
  const names = allotBaseNames(
    { operations, definitions: new Map() },
    new Naming(settings, root, ignore),
    new Allotter(ALWAYS_EXPORTED),
    ignore,
  );
  return operations.map((operation) => names.get(operation)!);
};
