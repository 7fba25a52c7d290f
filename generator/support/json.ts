export type Json =
  | null
  | boolean
  | number
  | string
  | readonly Json[]
  | { readonly [key: string]: Json };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const JSON_TYPES = [
  "string",
  "number",
  "boolean",
  "array",
  "object",
  "null",
] as const;

export type JsonType = (typeof JSON_TYPES)[number];

export function jsonTypeOf(value: Json): JsonType {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : (typeof value as JsonType);
}
