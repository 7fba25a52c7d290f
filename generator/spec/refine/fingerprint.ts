import type { Schema } from "../../model/schema.js";

/** Equal for schemas that differ only in their place, and in the member that is `ignored`. */
export function fingerprint(schema: Schema, ignored?: "notes"): string {
  return JSON.stringify(schema, (key, value: unknown) => {
    if (key === "at" || key === ignored) return undefined;
    return value instanceof RegExp ? String(value) : value;
  });
}
