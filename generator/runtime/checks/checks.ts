import { at, expected, type Check, type Key } from "./walk.js";

export const isAnything: Check = () => true;

export const isNothing: Check = () => expected("no value here");

export function isNull(value: unknown): value is null {
  return value === null || expected("null");
}

export function isBoolean(value: unknown): value is boolean {
  return typeof value === "boolean" || expected("a boolean");
}

export function isString(value: unknown): value is string {
  return typeof value === "string" || expected("a string");
}

export function isNumber(value: unknown): value is number {
  return Number.isFinite(value) || expected("a number");
}

export function isInteger(value: unknown): value is number {
  return Number.isInteger(value) || expected("an integer");
}

export function isStringOrInteger(value: unknown): value is string | number {
  return (
    typeof value === "string" ||
    Number.isInteger(value) ||
    expected("a string or an integer")
  );
}

export function isBlob(value: unknown): value is Blob {
  return value instanceof Blob || expected("a Blob");
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return (
    (typeof value === "object" && value !== null && !Array.isArray(value)) ||
    expected("an object")
  );
}

export function isArray(value: unknown): value is unknown[] {
  return Array.isArray(value) || expected("an array");
}

export function isArrayOf(value: unknown, check: Check): value is unknown[] {
  if (!isArray(value)) return false;
  for (let index = 0; index < value.length; index++) {
    if (!at(index, value[index], check)) return false;
  }
  return true;
}

export function isOneOf(value: unknown, values: readonly unknown[]): boolean {
  return (
    values.includes(value) ||
    expected(values.map((member) => JSON.stringify(member)).join(" or "))
  );
}

function isMissing(): boolean {
  return expected("a required property");
}

export function required(key: Key, value: unknown, check: Check): boolean {
  return at(key, value, value === undefined ? isMissing : check);
}

export function optional(key: Key, value: unknown, check: Check): boolean {
  return value === undefined || at(key, value, check);
}

/** Required, and may be null. */
export function nullable(key: Key, value: unknown, check: Check): boolean {
  return value === null || required(key, value, check);
}

/** Optional, and may be null. */
export function nullish(key: Key, value: unknown, check: Check): boolean {
  return value === undefined || value === null || at(key, value, check);
}
