import type { Site } from "./sites.js";

/** From worst to best. `caution` leaves most callers working, and deserves a look. */
export const VERDICTS = ["breaking", "caution", "compatible"] as const;

export type Verdict = (typeof VERDICTS)[number];

/** Whether callers write a value or read it. A webhook's payload is read, like a response. */
export type Direction = "request" | "response";

/** What a difference in a schema does to those who write such values, and to those who read them. */
export type Impact = Readonly<Record<Direction, Verdict>>;

export const HARMLESS: Impact = {
  request: "compatible",
  response: "compatible",
};
/** Some values are no longer allowed. */
export const NARROWED: Impact = { request: "breaking", response: "compatible" };
/** More values are allowed. */
export const WIDENED: Impact = { request: "compatible", response: "breaking" };
export const INCOMPATIBLE: Impact = {
  request: "breaking",
  response: "breaking",
};

/** The part of the client that changed. */
export interface Subject {
  readonly kind:
    | "function"
    | "type"
    | "file"
    | "parameter"
    | "webhook"
    | "server"
    | "authentication";
  readonly name: string;
}

export interface Change extends Subject {
  readonly verdict: Verdict;
  /** The way from the subject to what changed, such as `tools[].name`. Empty for the subject itself. */
  readonly field: string;
  readonly message: string;
  /** Empty unless a schema changed. */
  readonly directions: readonly Direction[];
  /** The functions that it touches. */
  readonly operations: readonly string[];
  /** The webhooks and callbacks that it touches. */
  readonly webhooks: readonly string[];
}

/** Notes a change whose verdict does not depend on a direction. */
export type Note = (
  verdict: Verdict,
  field: string,
  message: string,
  ...sites: Site[]
) => void;

/** What a deprecation, or its end, does to code that uses the thing. */
export function deprecation(
  isDeprecated: boolean | undefined,
): [Verdict, string] {
  return isDeprecated
    ? ["caution", "is now deprecated"]
    : ["compatible", "is no longer deprecated"];
}

export function forBoth(verdict: Verdict): Impact {
  return { request: verdict, response: verdict };
}

export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return VERDICTS.find((verdict) => verdicts.includes(verdict)) ?? "compatible";
}

export function combined(impacts: readonly Impact[]): Impact {
  return {
    request: worstOf(impacts.map((impact) => impact.request)),
    response: worstOf(impacts.map((impact) => impact.response)),
  };
}
