/** The first of some names that is not taken. A number is the last resort. */
export function freeName(
  candidates: readonly string[],
  taken: { has(name: string): boolean },
): string {
  let name = candidates.find((candidate) => !taken.has(candidate));
  for (let number = 2; name === undefined; number++) {
    const numbered = `${candidates.at(-1)}${number}`;
    if (!taken.has(numbered)) name = numbered;
  }
  return name;
}
