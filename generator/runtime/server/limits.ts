/** Every comparison with `NaN` is false, so a limit that is no number would let everything pass. */
export function checkedLimit(option: string, limit: number): number {
  if (typeof limit === "number" && limit >= 0) return limit;
  throw new TypeError(`\`${option}\` must be a number of at least 0.`);
}
