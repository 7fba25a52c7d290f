/** The codes of faults in schemas and names, each with its severity. */
export const SCHEMA_CODES = {
  "unknown-keyword": "warning",
  "invalid-keyword": "warning",
  "invalid-pattern": "warning",
  "invalid-default": "warning",
  "implied-type": "warning",
  "schema-idiom": "warning",
  "misspelt-required": "warning",
  "widened-type": "warning",
  "unsatisfiable-schema": "warning",
  "invalid-discriminator": "warning",
  renamed: "warning",
  "invalid-name": "error",
  "invalid-schema": "warning",
  "self-reference": "warning",
  "circular-schema": "error",
} as const;
