/**
 * Gives each subject the first of its names that no other wants. Rivals all move on, so that a name never
 * passes from one to another when the spec grows. A subject keeps its last name, even if that is contested.
 */
export function uncontestedNames<T>(
  subjects: readonly T[],
  namesOf: (subject: T) => readonly string[],
): Map<T, string> {
  const ladders = new Map(
    subjects.map((subject) => [subject, [...new Set(namesOf(subject))]]),
  );
  for (;;) {
    const counts = new Map<string | undefined, number>();
    for (const [name] of ladders.values())
      counts.set(name, (counts.get(name) ?? 0) + 1);
    const contested = [...ladders.values()].filter(
      (names) => names.length > 1 && counts.get(names[0])! > 1,
    );
    if (contested.length === 0) break;
    for (const names of contested) names.shift();
  }
  return new Map([...ladders].map(([subject, [name]]) => [subject, name!]));
}
