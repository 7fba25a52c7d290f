// The checks of a property that is a plain string, boolean or number. A walker hears only of those that fail.
// They are shaped for the engine to inline: tiny, and with no check as an argument.
import { isBoolean, isInteger, isNumber, isString } from "./checks.js";
import { optional, required, requiredNull } from "./properties.js";

function asRequiredString(key: string, value: unknown): boolean {
  return required(key, value, isString);
}

function asOptionalString(key: string, value: unknown): boolean {
  return optional(key, value, isString);
}

export function requiredString(key: string, value: unknown): boolean {
  return typeof value === "string" || asRequiredString(key, value);
}

export function optionalString(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    typeof value === "string" ||
    asOptionalString(key, value)
  );
}

export function nullableString(key: string, value: unknown): boolean {
  return value === null ? requiredNull(key) : requiredString(key, value);
}

export function nullishString(key: string, value: unknown): boolean {
  return value === null || optionalString(key, value);
}

function asRequiredBoolean(key: string, value: unknown): boolean {
  return required(key, value, isBoolean);
}

function asOptionalBoolean(key: string, value: unknown): boolean {
  return optional(key, value, isBoolean);
}

export function requiredBoolean(key: string, value: unknown): boolean {
  return typeof value === "boolean" || asRequiredBoolean(key, value);
}

export function optionalBoolean(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    typeof value === "boolean" ||
    asOptionalBoolean(key, value)
  );
}

export function nullableBoolean(key: string, value: unknown): boolean {
  return value === null ? requiredNull(key) : requiredBoolean(key, value);
}

export function nullishBoolean(key: string, value: unknown): boolean {
  return value === null || optionalBoolean(key, value);
}

function asRequiredInteger(key: string, value: unknown): boolean {
  return required(key, value, isInteger);
}

function asOptionalInteger(key: string, value: unknown): boolean {
  return optional(key, value, isInteger);
}

export function requiredInteger(key: string, value: unknown): boolean {
  return Number.isSafeInteger(value) || asRequiredInteger(key, value);
}

export function optionalInteger(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    Number.isSafeInteger(value) ||
    asOptionalInteger(key, value)
  );
}

export function nullableInteger(key: string, value: unknown): boolean {
  return value === null ? requiredNull(key) : requiredInteger(key, value);
}

export function nullishInteger(key: string, value: unknown): boolean {
  return value === null || optionalInteger(key, value);
}

function asRequiredNumber(key: string, value: unknown): boolean {
  return required(key, value, isNumber);
}

function asOptionalNumber(key: string, value: unknown): boolean {
  return optional(key, value, isNumber);
}

export function requiredNumber(key: string, value: unknown): boolean {
  return Number.isFinite(value) || asRequiredNumber(key, value);
}

export function optionalNumber(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    Number.isFinite(value) ||
    asOptionalNumber(key, value)
  );
}

export function nullableNumber(key: string, value: unknown): boolean {
  return value === null ? requiredNull(key) : requiredNumber(key, value);
}

export function nullishNumber(key: string, value: unknown): boolean {
  return value === null || optionalNumber(key, value);
}
