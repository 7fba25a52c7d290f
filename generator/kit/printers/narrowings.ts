import { Module } from "../files/module.js";
import { TakenNames } from "../files/taken-names.js";
import { either } from "../text/syntax.js";
import { quote, typeKey } from "../text/literals.js";
import { groupBy } from "../../support/collections.js";
import {
  acceptChoices,
  isStream,
  usualTypes,
  type Outcomes,
} from "../../plan/outcomes.js";
import type { OperationPlan, Plan } from "../../plan/plan.js";
import { bodyType, optionsTypeOf } from "./operations.js";
import { runtimeType } from "../files/symbols.js";

/** The type of a call's options, and the media types that it then asks for. */
export interface Narrowing {
  readonly type: string;
  readonly isOptional?: boolean;
  readonly asked: readonly string[];
}

/** Choices of `accept`, grouped by the type of their result. */
function byResult(
  choices: readonly string[],
  { successes }: Outcomes,
  module: Module,
): Map<string, string[]> {
  return groupBy(choices, (type) => bodyType(successes, module, [type]));
}

/** The overloads that come before the general one. */
export function narrowingsOf(
  operation: OperationPlan,
  module: Module,
): Narrowing[] {
  const { successes } = operation;
  const options = module.use(optionsTypeOf(operation));
  const { usual, alternates } = acceptChoices(operation);
  const narrower = byResult(usual, operation, module);
  narrower.delete(bodyType(successes, module));
  const narrowings: Narrowing[] = [
    ...[...narrower.values()].map((asked) => ({
      type: `${options} & { accept: ${either(asked.map(quote))} }`,
      asked,
    })),
    // Alternates stay out of the options' own type, so that all other uses of the function have the type of the JSON.
    ...[...byResult(alternates, operation, module).values()].map((asked) => ({
      type: `${module.use(runtimeType("client", "Accepting"))}<${options}, ${either(asked.map(quote))}>`,
      asked,
    })),
  ];
  const flag = operation.streamFlag;
  if (!flag) return narrowings;
  // `object &` lets a value with no `stream` pass for a type that has nothing else.
  const flagged = (value: boolean): Narrowing => ({
    type:
      value === flag.byDefault
        ? `${options} & { accept?: undefined; ${flag.in}?: (object & { ${typeKey(flag.name)}?: ${value} | null | undefined }) | undefined }`
        : `${options} & { accept?: undefined; ${flag.in}: { ${typeKey(flag.name)}: ${value} } }`,
    isOptional: value === flag.byDefault,
    asked: usualTypes(successes, (content) => isStream(content) === value),
  });
  return [flagged(true), flagged(false), ...narrowings];
}

/** Asks in a module of its own, since printing a type imports what it names. */
export function hasNarrowings(operation: OperationPlan, plan: Plan): boolean {
  const discarded = new Module("", plan, new TakenNames(new Set()));
  return narrowingsOf(operation, discarded).length > 0;
}

/** What the function's own signature must take, where alternates make that more than its options. */
export function widest(
  operation: OperationPlan,
  module: Module,
): Narrowing | undefined {
  const options = module.use(optionsTypeOf(operation));
  const { alternates } = acceptChoices(operation);
  if (alternates.length === 0) return undefined;
  return {
    type: `${options} | ${module.use(runtimeType("client", "Accepting"))}<${options}, string>`,
    isOptional: true,
    asked: [...usualTypes(operation.successes), ...alternates],
  };
}
