import { decodeScalar } from "../checks/own-scalars.js";
import { buildArray } from "./arrays.js";
import { prefersObvious, type BuildContext } from "./context.js";
import { fits } from "./fits.js";
import { buildNumber } from "./numbers.js";
import { randomFrom, rotated } from "./random.js";
import { valuesOf, type Constraints, type ValueType } from "./recipe.js";
import { buildString } from "./strings.js";

const JSON_TYPES: readonly ValueType[] = [
  "string",
  "integer",
  "number",
  "boolean",
  "object",
  "array",
  "null",
];

/** The keywords that suggest a type, where none is declared. */
const TYPE_HINTS: readonly (readonly [ValueType, RegExp])[] = [
  ["object", /^(required|optional|property)|Properties$/],
  ["array", /items$|contains$/i],
  ["number", /(min|max)imum$|^multipleOf$/i],
];

/** The types to try, the likeliest first. */
export function typesToTry(
  constraints: Constraints,
  context: BuildContext,
): readonly ValueType[] {
  const [declared] = valuesOf(constraints, "type");
  if (declared) return [declared];
  if (context.triesUnusual) {
    return rotated(randomFrom(context.seed), JSON_TYPES);
  }
  const keywords = constraints.flatMap(Object.keys);
  const hinted = TYPE_HINTS.filter(([, hint]) =>
    keywords.some((keyword) => hint.test(keyword)),
  );
  return [...new Set([...hinted.map(([type]) => type), ...JSON_TYPES])];
}

/** A value of any type but `object`, which may have overrides. */
export function buildOfType(
  type: Exclude<ValueType, "object">,
  constraints: Constraints,
  context: BuildContext,
): unknown {
  switch (type) {
    case "array":
      return buildArray(constraints, context);
    case "string":
      return decoded(buildString(constraints, context), constraints);
    case "integer":
    case "number":
      return decoded(
        buildNumber([...constraints, { type }], context),
        constraints,
      );
    case "boolean":
      return prefersObvious(context) || randomFrom(context.seed)() < 0.5;
    case "null":
      return null;
    case "binary":
      return new Blob([`mock ${context.seed}\n`]);
  }
}

/** The same list with `last` at its end. */
export function movedToEnd<T>(list: readonly T[], last: T): T[] {
  return [
    ...list.filter((item) => item !== last),
    ...list.filter((item) => item === last),
  ];
}

/** The values of an `enum` that suit the other constraints. `null` says least, so it comes last. */
export function enumCandidates(
  listed: readonly unknown[],
  constraints: Constraints,
  context: BuildContext,
): unknown[] {
  const ordered = prefersObvious(context)
    ? listed
    : rotated(randomFrom(context.seed), listed);
  return movedToEnd(
    ordered.filter((value) => fits(constraints, value)),
    null,
  );
}

/** The examples of the whole value. That of one member of an `allOf` would lack the other members' properties. */
export function exampleCandidates(constraints: Constraints): unknown[] {
  const withProperties = constraints.filter(
    (keywords) => keywords.required ?? keywords.optional,
  );
  return constraints
    .filter((keywords) => "example" in keywords)
    .filter(
      (keywords) =>
        !keywords.type || withProperties.every((one) => one === keywords),
    )
    .map(({ example }) => example)
    .filter((example) => fits(constraints, example));
}

/** `undefined` where a scalar's `decode` refuses the value. */
function decoded(wire: unknown, constraints: Constraints): unknown {
  const scalar = valuesOf(constraints, "as").find(
    (one) => typeof one !== "string",
  );
  return scalar && wire !== undefined
    ? decodeScalar(scalar, wire as string | number)
    : wire;
}
