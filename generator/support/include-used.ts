/** The entry of `include` that stands for what the project's sources import. */
export const USED = "used";

/** The other entries of an `include` that has `"used"`. Nothing where it lacks that. */
export function besideUsed(include: unknown): string[] | undefined {
  const entries = [include].flat().filter((entry) => typeof entry === "string");
  return entries.includes(USED)
    ? entries.filter((entry) => entry !== USED)
    : undefined;
}
