// The check of a type from the option `scalars`. Only its `decode` and `encode` know that type.
import { exactNumber, isExactNumber } from "../wire/exact-number.js";
import { findingsOf } from "./findings.js";
import { isWholeNumber } from "./numbers.js";
import { decodeAs, wireSource } from "./revive.js";
import { inResponse, walker, type Check, type Fault } from "./walk.js";

export interface Scalar {
  /** `digits` is a JSON number as it came. */
  decode(wire: never, digits: never): unknown;
  /** For a JSON number, it may give the digits as a string. */
  encode(value: never): unknown;
}

type WireType = "string" | "number" | "integer";

type Wire = string | number;

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** What each decoded object came as, since `encode` may spell it in a way that a pattern refuses. */
const cameAs = /* @__PURE__ */ new WeakMap<object, Wire>();

function isWire(value: unknown, type: WireType): value is Wire {
  return typeof value === (type === "string" ? type : "number");
}

/** `undefined` where `decode` throws. */
export function decodeScalar(
  scalar: Scalar,
  wire: Wire,
  digits = String(wire),
): unknown {
  try {
    return scalar.decode(wire as never, digits as never);
  } catch {
    return undefined;
  }
}

function isSameKind(value: unknown, other: unknown): boolean {
  if (typeof value !== "object" || typeof other !== "object")
    return typeof value === typeof other;
  if (value === null || other === null) return value === other;
  const kind = Object.getPrototypeOf(other);
  return !kind || Object.prototype.isPrototypeOf.call(kind, value);
}

/** What a value is sent as. It has the scalar's type only if decoding that gives a value of the same kind. */
function scalarText(
  value: unknown,
  scalar: Scalar,
  type: WireType,
): string | undefined {
  if (value === undefined) return undefined;
  try {
    const encoded = scalar.encode(value as never);
    const text = String(encoded);
    const isWritable =
      ["string", "number", "bigint"].includes(typeof encoded) &&
      (type === "string" || JSON_NUMBER.test(text));
    const wire = type === "string" ? text : Number(text);
    return isWritable && isSameKind(value, decodeScalar(scalar, wire, text))
      ? text
      : undefined;
  } catch {
    return undefined;
  }
}

function decodeSent(sent: unknown, scalar: Scalar, type: WireType): boolean {
  return decodeAs(sent, (digits) => {
    const value = isWire(sent, type)
      ? decodeScalar(scalar, sent, digits())
      : undefined;
    if (Object(value) === value) cameAs.set(value as object, sent as Wire);
    if (value !== undefined) return value;
    // What could not be decoded must not pass for a value that was, as cents might for dollars.
    const mayPass =
      wireSource!.digitsAt && scalarText(sent, scalar, type) !== undefined;
    return mayPass ? Object(sent) : sent;
  });
}

function brokenRules(wire: Wire, type: WireType, rules?: Check): Fault[] {
  const faults = [
    ...(type === "integer" ? findingsOf(isWholeNumber, wire) : []),
    ...(rules ? findingsOf(rules, wire) : []),
  ];
  return faults.map(({ keyword, expectation, limit }) => ({
    keyword,
    expectation,
    limit,
    breaksType: false,
    value: wire,
  }));
}

function keepsRules(faults: readonly Fault[]): boolean {
  for (const fault of faults) walker?.fault(fault);
  return faults.length === 0 || walker?.isThorough === true;
}

function notScalar(given: unknown, name: string, type: WireType): false {
  const isBoxed = [String, Number, Boolean].some((box) => given instanceof box);
  const value = isBoxed ? (given as object).valueOf() : given;
  walker?.fault({
    keyword: isWire(value, type) ? "scalar" : "type",
    expectation: `a valid ${name}, which is sent as ${type === "integer" ? "an" : "a"} ${type}`,
    breaksType: true,
    isOfScalar: true,
    value,
  });
  return false;
}

/** `name` is the scalar's key in the option. `rules` checks the other keywords, which speak of the wire's value. */
export function isScalarOf(
  value: unknown,
  scalar: Scalar,
  name: string,
  type: WireType,
  rules?: Check,
): boolean {
  if (wireSource && walker?.replace) return decodeSent(value, scalar, type);
  if (wireSource && isExactNumber(value)) return type !== "string";
  if (wireSource && isWire(value, type))
    return decodeScalar(scalar, value) === undefined
      ? notScalar(value, name, type)
      : keepsRules(brokenRules(value, type, rules));
  const text = scalarText(value, scalar, type);
  if (text === undefined) return notScalar(value, name, type);
  walker?.replace?.(() => (type === "string" ? text : exactNumber(text)));
  const wire = type === "string" ? text : Number(text);
  const sent = cameAs.get(value as object) ?? wire;
  const faults = brokenRules(inResponse ? sent : wire, type, rules);
  const cameValid =
    sent !== wire && !inResponse && brokenRules(sent, type, rules).length === 0;
  return cameValid || keepsRules(faults);
}
