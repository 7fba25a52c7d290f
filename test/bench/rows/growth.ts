import type { Reading, Unit } from "../support/round.js";

export interface Use {
  readonly seconds: number;
  readonly peakBytes: number;
}

/** How time and memory grow from an input to one ten times its size. */
export function growth(
  input: string,
  unit: Unit,
  small: Use,
  large: Use,
): Reading[] {
  const line = (what: string, unit: Unit, key: keyof Use): Reading => ({
    measure: `A ${input} ten times the size: ${what}`,
    unit,
    ours: large[key],
    against: { [`the smaller ${input}`]: small[key] },
    target: { ratio: 12 },
  });
  return [line("time", unit, "seconds"), line("memory", "MB", "peakBytes")];
}
