export type Values = Record<string, unknown>;

/** Sets a member whose name a caller or a spec has chosen. `undefined` leaves it absent. */
export function setValue(values: Values, name: string, value: unknown): void {
  if (name in values) {
    // Every object inherits a name such as `constructor` or `__proto__`, so it must be covered even where absent.
    Object.defineProperty(values, name, {
      value,
      enumerable: value !== undefined,
      writable: true,
      configurable: true,
    });
  } else if (value !== undefined) {
    values[name] = value;
  }
}
