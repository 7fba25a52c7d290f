import type { Definitions, Schema } from "./schema.js";
import { resolve } from "./walk.js";

/** The page or offset that a server assumes where the parameter with this schema is left out. */
export function firstPosition(
  schema: Schema,
  style: "offset" | "page",
  definitions: Definitions,
): number {
  const target = resolve(schema, definitions);
  const stated = Number(
    schema.notes?.default ??
      target.notes?.default ??
      (target.kind === "number" ? target.minimum : undefined),
  );
  if (stated === 0 || stated === 1) return stated;
  return style === "page" ? 1 : 0;
}
