// The checks of a property that is a plain string, boolean or number. Each is a function of its own, since one that
// takes its check as an argument is slow once many schemas are in use. A walker hears only of those that fail.
import { isBoolean, isInteger, isNumber, isString } from "./checks.js";
import { nullable, optional, required } from "./properties.js";

type Owner = Readonly<Record<string, unknown>>;

// A guard tests a required property in line, and calls one of these four to say why it failed.

export function notString(owner: Owner, key: string): boolean {
  return required(key, owner[key], isString);
}

export function notBoolean(owner: Owner, key: string): boolean {
  return required(key, owner[key], isBoolean);
}

export function notInteger(owner: Owner, key: string): boolean {
  return required(key, owner[key], isInteger);
}

export function notNumber(owner: Owner, key: string): boolean {
  return required(key, owner[key], isNumber);
}

export function optionalString(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    typeof value === "string" ||
    optional(key, value, isString)
  );
}

export function nullableString(key: string, value: unknown): boolean {
  return typeof value === "string" || nullable(key, value, isString);
}

export function nullishString(key: string, value: unknown): boolean {
  return value === null || optionalString(key, value);
}

export function optionalBoolean(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    typeof value === "boolean" ||
    optional(key, value, isBoolean)
  );
}

export function nullableBoolean(key: string, value: unknown): boolean {
  return typeof value === "boolean" || nullable(key, value, isBoolean);
}

export function nullishBoolean(key: string, value: unknown): boolean {
  return value === null || optionalBoolean(key, value);
}

export function optionalInteger(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    Number.isSafeInteger(value) ||
    optional(key, value, isInteger)
  );
}

export function nullableInteger(key: string, value: unknown): boolean {
  return Number.isSafeInteger(value) || nullable(key, value, isInteger);
}

export function nullishInteger(key: string, value: unknown): boolean {
  return value === null || optionalInteger(key, value);
}

export function optionalNumber(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    Number.isFinite(value) ||
    optional(key, value, isNumber)
  );
}

export function nullableNumber(key: string, value: unknown): boolean {
  return Number.isFinite(value) || nullable(key, value, isNumber);
}

export function nullishNumber(key: string, value: unknown): boolean {
  return value === null || optionalNumber(key, value);
}
