/** The members that are neither `undefined` nor `null`. */
export function entriesOf(holder: object | undefined): [string, unknown][] {
  return Object.entries(holder ?? {}).filter(
    ([, value]) => value !== undefined && value !== null,
  );
}

/** A member that is not inherited, as `constructor` would be. `null` counts as absent. */
export function own(holder: object | undefined, name: string): unknown {
  if (!holder || !Object.hasOwn(holder, name)) return undefined;
  return (holder as Record<string, unknown>)[name] ?? undefined;
}
