// Reports are logged and overlays are committed. So of an answer, only what looks like a spec's own word reaches them.
import { isSuspectInLog } from "../wire/secret-names.js";

/** A part of a constant between separators: letters, a short number, or both, as in `v2` and `4k`. */
const CONSTANT_PART = /^[a-z]*(\d{1,2}[a-z]?)?$/i;
/** A run of letters that is longer than a word, quick changes of case, or the prefix of an API key. */
const TOKEN_LIKE =
  /[a-z]{16}|[A-Z]{16}|([a-z]{1,2}[A-Z]+){3}|^.k_(live|test)_|^(gh[opsur]|xox.|glpat|sk|tok|whsec)[_-].{5}/;
const MAX_CONSTANT_LENGTH = 40;
/** A larger number may be an id, a PIN or an amount. */
const MAX_CONSTANT_NUMBER = 999;

const PERSONAL_FIELD =
  /^((first|last|full|given|family|middle|nick|sur|display|user)[_-]?)?name$|^(user|login|city|street)$|mail/i;
/** `token_type` says what kind a token is, and does not hold one. */
const KIND_FIELD =
  /(association|kind|method|mode|scheme|state|status|type)s?$/i;

/** Whether a field is named like a credential, a person's name, a login or an address. */
export function isPrivateField(name: string): boolean {
  return (
    (isSuspectInLog(name) || PERSONAL_FIELD.test(name)) &&
    !KIND_FIELD.test(name)
  );
}

/** Whether a value looks like `past_due`, `InReview` or `404`. */
export function looksConstant(value: unknown): boolean {
  if (typeof value === "number")
    return Number.isInteger(value) && Math.abs(value) <= MAX_CONSTANT_NUMBER;
  if (typeof value !== "string") return true;
  const parts = value.replace(/^[$@]/, "").split(/[_:-]/);
  // Numbers alone may be a date or an account.
  const hasWord = parts.length === 1 || /[a-z]/i.test(value);
  return (
    value.length <= MAX_CONSTANT_LENGTH &&
    hasWord &&
    !TOKEN_LIKE.test(value) &&
    parts.every((part) => CONSTANT_PART.test(part))
  );
}

/** Whether an undeclared key may be named. It may be data too: an id, an address or a token. */
export function isPublicKey(key: string): boolean {
  return /^\D/.test(key) && looksConstant(key);
}

/** Whether a new value of an enum may be named. `message` quotes the values that the enum has. */
export function isPublicValue(
  value: unknown,
  path: readonly string[],
  message: string,
): boolean {
  const field = path.filter((key) => key !== "*").pop() ?? "";
  if (typeof value !== "string" && typeof value !== "number") return true;
  if (isPrivateField(field)) return false;
  if (typeof value === "number") return looksConstant(value);
  // `invoice.paid` passes beside `invoice.sent`, and `ann.lee` does not beside `open`.
  const listed = message.match(/"[^"]*"/g)?.join("") ?? "";
  return looksConstant(
    value.replace(/[./ ]/g, (mark) => (listed.includes(mark) ? "_" : mark)),
  );
}
