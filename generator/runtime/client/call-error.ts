import type { Issue } from "../checks/issues.js";
import type { OperationInfo } from "./operation.js";

type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
type Numeric<Text> = Text extends `${infer Code extends number}` ? Code : never;

/** The statuses that begin with a digit, spelt out because the compiler cannot take 404 away from `number`. */
export type StatusRange<First extends string | number> =
  Numeric<`${First}${Digit}${Digit}`>;

export interface Ranges {
  "2XX": StatusRange<2>;
  "3XX": StatusRange<3>;
  "4XX": StatusRange<4>;
  "5XX": StatusRange<5>;
}

/** The statuses that one key of `Bodies` covers and no narrower key does. */
type StatusOf<Key, Keys> = Key extends number
  ? Key
  : Exclude<
      Key extends keyof Ranges
        ? Ranges[Key]
        : Ranges[Exclude<keyof Ranges, Keys | "2XX">],
      Keys
    >;

interface Failure extends Error {
  /** The name of the function that was called. */
  readonly operation: string;
}

interface Answered<Status = number> extends Failure {
  readonly status: Status;
  readonly headers: Headers;
  /** The body, without any credential that it echoes. Empty where it was read as bytes, or is too large. */
  readonly text: string;
}

interface Unanswered extends Failure {
  readonly status?: undefined;
  readonly body?: undefined;
}

/** A failure that the spec declares, with a valid body. */
export interface ApiFailure<
  Status,
  Body,
  DeclaredHeaders = object,
> extends Answered<Status> {
  readonly kind: "api";
  readonly body: Body;
  /** By lower-case name. A header is `undefined` where it is absent or unreadable. */
  readonly declaredHeaders: DeclaredHeaders;
}

/** Any other failure status, such as a proxy's HTML 502. */
export interface HttpFailure extends Answered {
  readonly kind: "http";
  /** `text`, parsed but not checked, where it is JSON. */
  readonly json?: unknown;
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

/** The connection failed or broke off, or `fetch` or middleware threw. */
export type NetworkFailure = NoAnswer<"network">;

/** An attempt passed its deadline. */
export type TimeoutFailure = NoAnswer<"timeout">;

/** Why a call failed. `Bodies` has the body of each declared failure, by status. */
export type CallError<
  Bodies = Record<number, unknown>,
  DeclaredHeaders = object,
> =
  | {
      [Key in keyof Bodies]: ApiFailure<
        StatusOf<Key, keyof Bodies>,
        Bodies[Key],
        DeclaredHeaders
      >;
    }[keyof Bodies]
  | HttpFailure
  | InvalidResponse
  | InvalidRequest
  | NetworkFailure
  | TimeoutFailure;

type Kind = CallError["kind"];

interface Details {
  readonly operation?: OperationInfo | undefined;
  readonly status?: number;
  readonly headers?: Headers;
  readonly text?: string;
  readonly body?: unknown;
  readonly json?: unknown;
  readonly declaredHeaders?: object;
  readonly issues?: readonly (Issue | Pick<Issue, "message" | "path">)[];
  /** Ends the message. */
  readonly remark?: string;
  readonly cause?: unknown;
}

const SUMMARIES: Record<Kind, string> = {
  api: "The server answered",
  http: "The server answered",
  "invalid-response": "Invalid response with status",
  "invalid-request": "Invalid request",
  network: "Network failure",
  timeout: "No answer within timeoutMs",
};

/** The first code among an error's causes, such as `ECONNREFUSED`. Their messages may hold the URL. */
function codeOf(error: unknown): string | undefined {
  type Coded = { code?: unknown; cause?: Coded } | undefined;
  const code = (error as Coded)?.code ?? (error as Coded)?.cause?.code;
  return typeof code === "string" ? code : undefined;
}

function failureMessage(
  kind: Kind,
  { status, issues, cause }: Details,
): string {
  const summary = status ? `${SUMMARIES[kind]} ${status}` : SUMMARIES[kind];
  const [issue] = issues ?? [];
  const reasons = issue
    ? [issue.path.join("."), issue.message]
    : [codeOf(cause)];
  return [summary, ...reasons].filter(Boolean).join(": ");
}

/** Says in an error which operation it is from, unless it says so already. */
export function nameOperation(error: Error, operation: OperationInfo): void {
  if ("operation" in error) return;
  const { name, method, path } = operation;
  error.message = `${name} (${method} ${path}): ${error.message}`;
  Object.assign(error, { operation: name });
}

// Typed as a union, so that `kind` narrows after `instanceof`.
export const CallError = class extends Error {
  constructor(kind: Kind, { operation, remark = "", ...details }: Details) {
    super(failureMessage(kind, details) + remark);
    Object.assign(this, { name: "CallError", kind }, details);
    if (operation) nameOperation(this, operation);
  }

  /** Every generated client has its own copy of this class, and each copy knows the errors of the others. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return (
      value instanceof Error && value.name === "CallError" && "kind" in value
    );
  }
} as unknown as {
  new (kind: Kind, details: Details): CallError;
  readonly prototype: CallError;
};

/** The keyword of an option that cannot be sent, whatever a schema says. */
const REFUSED = "request";

/** Refuses to send. `path` leads to the option at fault. */
export function refuse(expectation: string, ...path: string[]): never {
  throw new CallError("invalid-request", {
    issues: [{ message: `Expected ${expectation}`, path, keyword: REFUSED }],
  });
}

/** As `refuse`, for an option that is required and was not given. */
export function refuseMissing(expectation: string, ...path: string[]): never {
  throw new CallError("invalid-request", {
    issues: [{ message: `Expected ${expectation}`, path, keyword: "required" }],
  });
}

/** Whether an error is a refusal of the call under way, and not of another call that a user's function made. */
export function isRefusal(error: unknown): error is InvalidRequest {
  return (
    error instanceof CallError &&
    error.kind === "invalid-request" &&
    error.operation === undefined
  );
}

/** The refusal for what a value or a credential function threw. `path` leads to the option at fault. */
export function refusalOf(cause: unknown, ...path: string[]): CallError {
  if (!isRefusal(cause)) {
    const issues = [{ message: String(cause), path, keyword: REFUSED }];
    return new CallError("invalid-request", { issues, cause });
  }
  if (path.length === 0) return cause;
  const issues = cause.issues.map((issue) => ({ ...issue, path }));
  return new CallError("invalid-request", { issues });
}
