import { prefersObvious, type BuildContext } from "./context.js";
import { fitsNumber } from "./fits.js";
import { between, clamp, pick, randomFrom } from "./random.js";
import { valuesOf, type Constraints } from "./recipe.js";

const NUMBER_TRIES = 200;
/** Among how many multiples of its step a number is picked. */
const USUAL_SPAN = 999;
const UNUSUAL_SPANS = [2, 20, 2_000, 2_000_000];
/** A double holds this many decimal digits exactly. */
const EXACT_DIGITS = 15;

/** Drops what floating point adds to a product such as 3 * 0.1, and the sign of a negative zero. */
function rounded(product: number): number {
  if (product === 0) return 0;
  return Number.isInteger(product)
    ? product
    : Number(product.toPrecision(EXACT_DIGITS));
}

/** Numbers that are likely to meet the bounds and `multipleOf`. */
function* numberCandidates(
  constraints: Constraints,
  context: BuildContext,
  isInteger: boolean,
): Generator<number> {
  const low = Math.max(
    ...valuesOf(constraints, "minimum"),
    ...valuesOf(constraints, "exclusiveMinimum"),
  );
  const high = Math.min(
    ...valuesOf(constraints, "maximum"),
    ...valuesOf(constraints, "exclusiveMaximum"),
  );
  if (low > high) return;
  if (low === high) return yield low;
  const factors = valuesOf(constraints, "multipleOf");
  if (prefersObvious(context)) {
    yield* [1, low, high, ...factors, low + 1, high - 1, (low + high) / 2];
  }
  if (isInteger) factors.push(1);

  // With no factor, the step is a power of ten that leaves ten or more values between the bounds.
  const largestStep =
    factors.length > 0
      ? Math.max(...factors)
      : Math.min(0.25, 10 ** Math.floor(Math.log10((high - low) / 10)));
  const commonMultiple = factors.reduce((product, one) => product * one, 1);
  const random = randomFrom(context.seed);
  for (let attempt = 1; attempt < NUMBER_TRIES; attempt++) {
    // A multiple of the largest factor may miss the others, so every fourth try takes a multiple of all.
    const step =
      attempt % 4 === 0 && factors.length > 1 ? commonMultiple : largestStep;
    // One step past each bound, since the division may have been rounded.
    const first = Math.ceil(low / step) - 1;
    const last = Math.floor(high / step) + 1;
    const span = context.triesUnusual
      ? pick(random, UNUSUAL_SPANS)
      : USUAL_SPAN;
    const wantedStart = context.triesUnusual ? -span / 2 : 1;
    const start = clamp(wantedStart, first, Math.max(first, last - span));
    const product = step * between(random, start, Math.min(last, start + span));
    yield product === low ? low : rounded(product);
  }
  yield low;
}

export function buildNumber(
  constraints: Constraints,
  context: BuildContext,
): number | bigint | undefined {
  const isInteger = valuesOf(constraints, "type").includes("integer");
  const hasType = isInteger ? Number.isInteger : Number.isFinite;
  for (const value of numberCandidates(constraints, context, isInteger)) {
    if (!hasType(value)) continue;
    if (!constraints.every((keywords) => fitsNumber(keywords, value))) continue;
    const isBig = valuesOf(constraints, "as").includes("bigint");
    return isBig ? BigInt(value) : value;
  }
  return undefined;
}
