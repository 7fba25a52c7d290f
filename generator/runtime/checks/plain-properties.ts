// The checks of a property that is a plain string, boolean or number. A walker hears only of those that fail.
// They are shaped for the engine to inline: small, with no check as an argument, and sure to give a boolean.
import { isBoolean, isInteger, isNumber, isString } from "./checks.js";
import { nullable, optional, required } from "./properties.js";
import { walker } from "./walk.js";

function asRequiredString(key: string, value: unknown): boolean {
  return required(key, value, isString);
}

function asOptionalString(key: string, value: unknown): boolean {
  return optional(key, value, isString);
}

export function requiredString(key: string, value: unknown): boolean {
  return (
    typeof value === "string" ||
    (walker !== undefined && asRequiredString(key, value) === true)
  );
}

export function optionalString(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    typeof value === "string" ||
    (walker !== undefined && asOptionalString(key, value) === true)
  );
}

export function nullableString(key: string, value: unknown): boolean {
  return typeof value === "string" || nullable(key, value, isString) === true;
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
  return (
    typeof value === "boolean" ||
    (walker !== undefined && asRequiredBoolean(key, value) === true)
  );
}

export function optionalBoolean(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    typeof value === "boolean" ||
    (walker !== undefined && asOptionalBoolean(key, value) === true)
  );
}

export function nullableBoolean(key: string, value: unknown): boolean {
  return typeof value === "boolean" || nullable(key, value, isBoolean) === true;
}

export function nullishBoolean(key: string, value: unknown): boolean {
  return value === null || optionalBoolean(key, value);
}

// An integer past the safe ones may still pass, so these ask even where no walker is set.

function asRequiredInteger(key: string, value: unknown): boolean {
  return required(key, value, isInteger);
}

function asOptionalInteger(key: string, value: unknown): boolean {
  return optional(key, value, isInteger);
}

export function requiredInteger(key: string, value: unknown): boolean {
  return Number.isSafeInteger(value) || asRequiredInteger(key, value) === true;
}

export function optionalInteger(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    Number.isSafeInteger(value) ||
    asOptionalInteger(key, value) === true
  );
}

export function nullableInteger(key: string, value: unknown): boolean {
  return (
    Number.isSafeInteger(value) || nullable(key, value, isInteger) === true
  );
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
  return (
    Number.isFinite(value) ||
    (walker !== undefined && asRequiredNumber(key, value) === true)
  );
}

export function optionalNumber(key: string, value: unknown): boolean {
  return (
    value === undefined ||
    Number.isFinite(value) ||
    (walker !== undefined && asOptionalNumber(key, value) === true)
  );
}

export function nullableNumber(key: string, value: unknown): boolean {
  return Number.isFinite(value) || nullable(key, value, isNumber) === true;
}

export function nullishNumber(key: string, value: unknown): boolean {
  return value === null || optionalNumber(key, value);
}
