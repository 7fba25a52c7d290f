import type { Issue } from "../checks/issues.js";

type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
type Numeric<Text> = Text extends `${infer Code extends number}` ? Code : never;

/** Ranges are spelt out, because the compiler cannot take 404 away from `number`. */
interface Ranges {
  "3XX": Numeric<`3${Digit}${Digit}`>;
  "4XX": Numeric<`4${Digit}${Digit}`>;
  "5XX": Numeric<`5${Digit}${Digit}`>;
}

/** The statuses that one key of `Bodies` covers and no narrower key does. */
type StatusOf<Key, Keys> = Key extends number
  ? Key
  : Exclude<
      Key extends keyof Ranges
        ? Ranges[Key]
        : Ranges[Exclude<keyof Ranges, Keys>],
      Keys
    >;

interface Answered<Status = number> extends Error {
  readonly status: Status;
  readonly headers: Headers;
  /** The body, without any credential that it echoes. Empty where it was read as bytes, or is too large. */
  readonly text: string;
}

interface Unanswered extends Error {
  readonly status?: undefined;
  readonly body?: undefined;
}

/** A failure that the spec declares, with a valid body. */
export interface ApiFailure<Status, Body> extends Answered<Status> {
  readonly kind: "api";
  readonly body: Body;
}

/** Any other failure status, such as a proxy's HTML 502. */
export interface HttpFailure extends Answered {
  readonly kind: "http";
  readonly body?: undefined;
}

/** A success whose body is missing, malformed, too large, too deep or against the schema. */
export interface InvalidResponse extends Answered {
  readonly kind: "invalid-response";
  readonly issues: readonly Issue[];
  readonly body?: undefined;
}

/** Refused before sending. */
export interface InvalidRequest extends Unanswered {
  readonly kind: "invalid-request";
  readonly issues: readonly Issue[];
}

/** No complete answer came. */
export interface NoAnswer<Kind> extends Unanswered {
  readonly kind: Kind;
  readonly cause: unknown;
}

/** Why a call failed. `Bodies` has the body of each declared failure, by status. */
export type CallError<Bodies = Record<number, unknown>> =
  | {
      [Key in keyof Bodies]: ApiFailure<
        StatusOf<Key, keyof Bodies>,
        Bodies[Key]
      >;
    }[keyof Bodies]
  | HttpFailure
  | InvalidResponse
  | InvalidRequest
  | NoAnswer<"network">
  | NoAnswer<"timeout">;

interface Details {
  readonly status?: number;
  readonly headers?: Headers;
  readonly text?: string;
  readonly body?: unknown;

  readonly issues?: readonly Issue[];
  readonly cause?: unknown;
}

// Typed as a union, so that `kind` narrows after `instanceof`.
export const CallError = class extends Error {
  constructor(kind: string, details: Details) {
    const issue = details.issues?.[0];
    super(
      [kind, details.status, issue?.path.join("."), issue?.message]
        .filter(Boolean)
        .join(": "),
    );
    Object.assign(this, { name: "CallError", kind }, details);
  }
} as unknown as {
  new (kind: CallError["kind"], details: Details): CallError;
  readonly prototype: CallError;
};

/** Refuses to send. `path` leads to the option at fault. */
export function refuse(expectation: string, ...path: string[]): never {
  throw new CallError("invalid-request", {
    issues: [{ message: `Expected ${expectation}`, path }],
  });
}

export function disconnected(cause: unknown): never {
  throw new CallError("network", { cause });
}
