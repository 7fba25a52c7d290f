// Where in the old version a change lies, and what code would have to do there to meet it.
import type { Alternative } from "../../../model/alternatives.js";
import { schemasOfKind } from "../../../model/alternatives.js";
import type { ObjectSchema, Property } from "../../../model/schema.js";
import type { OperationPlan } from "../../../plan/plan.js";
import type { Impact } from "./change.js";

/** A part of the old version. What has no object in the model has a key from `PLACE`. */
export type Place = Property | ObjectSchema | string;

const key = (...steps: (string | number)[]): string => steps.join("\0");

export const PLACE = {
  /** An operation, or what its options hold: `"body"`, `"query"`, or `"query", "limit"`. */
  operation: ({ names }: OperationPlan, ...steps: string[]): string =>
    key("operation", names.call, ...steps),
  /** An answer with this status; with none, any failure. */
  status: ({ names }: OperationPlan, status: string | number = ""): string =>
    key("status", names.call, status),
  answer: ({ names }: OperationPlan, status: string | number): string =>
    key("answer", names.call, status),
  answerHeader: (
    { names }: OperationPlan,
    status: string | number,
    name: string,
  ): string => key("answer", names.call, status, name.toLowerCase()),
  definition: (id: string): string => key("definition", id),
  webhook: (name: string): string => key("webhook", name),
  scheme: (name: string): string => key("scheme", name),
  server: (name: string): string => key("server", name),
  /** An entry file, one of its exports, or a member of that. */
  export: (entry: string, ...names: string[]): string =>
    key("export", entry, ...names),
  /** The object with a handler for each operation. */
  handlers: "handlers",
};

/** The declarations of one property, in all schemas that apply. */
export function placesOfProperty(
  alternative: Alternative,
  name: string,
): Property[] {
  return schemasOfKind(alternative, "object").flatMap(({ properties }) =>
    properties.filter((property) => property.name === name),
  );
}

/** Stands for a value, or a part of one, that the code does not spell out. */
export class Unknown {
  /** Absent where it may be anything. */
  readonly kind: Alternative["kind"] | "boolean" | undefined;

  constructor(kind?: Unknown["kind"]) {
    this.kind = kind;
  }
}

export function isSpelledOut(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  return (
    !(value instanceof Unknown) && Object.values(value).every(isSpelledOut)
  );
}

export function kindOf(value: unknown): string | undefined {
  if (value instanceof Unknown) return value.kind;
  return value === null
    ? "null"
    : Array.isArray(value)
      ? "array"
      : typeof value;
}

export type Aspect =
  /** An export is gone. */
  | "name"
  /** An operation is called or served in another way. */
  | "call"
  /** The place itself is removed, deprecated or sent anew. */
  | "existence"
  /** Other values are allowed. */
  | "value"
  /** As `value`, where the type stays. */
  | "constraint"
  /** Listed values are no longer allowed. */
  | "literals"
  | "required"
  | "default"
  /** The place gains a member. */
  | "addition";

export interface Site {
  readonly places: readonly Place[];
  readonly aspect: Aspect;
  /** For those who write there, and those who read. By default it is the verdict for both. */
  readonly impact?: Impact;
  /** How many arrays and maps lie between the place and what changed. */
  readonly depth?: number;
  /** Whether code that writes this value is safe. The value may be or hold an `Unknown`. */
  readonly admits?: (value: unknown) => boolean;
  /** The values that are no longer allowed. */
  readonly lost?: readonly unknown[];
  /** The name of the new member. */
  readonly added?: string;
  /** The place is in a type that other operations may go on using as it is. */
  readonly isBorrowed?: boolean;
}

export function siteAt(aspect: Aspect, ...places: Place[]): Site {
  return { places, aspect };
}
