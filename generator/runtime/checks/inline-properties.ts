// A large API's guards test a required plain property in line, and call one of these to say why it failed.
import { isBoolean, isInteger, isNumber, isString } from "./checks.js";
import { required } from "./properties.js";

type Owner = Readonly<Record<string, unknown>>;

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
