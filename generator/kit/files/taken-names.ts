/** The names that a module's output declares. */
export interface Claimed {
  /** Those that come from the spec. */
  readonly derived: ReadonlySet<string>;
  has(name: string): boolean;
}

/** The names that a module must keep clear of. It notes each question, so a new name matters only where it was asked for. */
export class TakenNames {
  readonly asked = new Set<string>();
  private readonly exported: ReadonlySet<string>;
  private readonly claimed: Claimed | undefined;

  constructor(exported: ReadonlySet<string>, claimed?: Claimed) {
    this.exported = exported;
    this.claimed = claimed;
  }

  /** Whether the name comes from the spec, and so may be declared or imported here. */
  isAllotted(name: string): boolean {
    this.asked.add(name);
    return this.exported.has(name) || Boolean(this.claimed?.derived.has(name));
  }

  /** An entry such as `queries.ts` may declare a name that the client also exports. */
  isShadowed(name: string): boolean {
    this.asked.add(name);
    return this.exported.has(name) && Boolean(this.claimed?.has(name));
  }

  /** A text that differs where any answer for these names does. */
  answersFor(names: readonly string[]): string {
    return names
      .map((name) => `${+this.isAllotted(name)}${+this.isShadowed(name)}`)
      .join("");
  }
}
