import type { Issue } from "../checks/issues.js";

interface RefusalDetails {
  readonly issues?: readonly Issue[];
  readonly headers?: Readonly<Record<string, string>>;
}

/** A request that is not served. Its message is for the caller. */
export class Refusal extends Error {
  readonly status: number;
  readonly details: RefusalDetails;

  constructor(status: number, message: string, details: RefusalDetails = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

export const NOT_IMPLEMENTED = 501;

/** Leaves a request to the `fallback`, from an operation or an `auth` function. With no fallback, it is a 501. */
export function notImplemented(): never {
  throw new Refusal(NOT_IMPLEMENTED, "The server cannot do this yet.");
}

export const REFUSAL_TITLES: Readonly<Record<number, string>> = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  500: "Internal Server Error",
  501: "Not Implemented",
};

/** A caller chooses the keys in a path and may be quoted in a detail, so a refusal could be far larger than its request. */
const MAX_PROBLEM_BYTES = 64_000;
const MAX_LISTED_ISSUES = 100;
const MAX_KEY_LENGTH = 200;
const MAX_DETAIL_LENGTH = 2000;

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function withShortKeys(issue: Issue): Issue {
  const path = issue.path.map((key) =>
    typeof key === "string" ? shortened(key, MAX_KEY_LENGTH) : key,
  );
  return { ...issue, path };
}

interface ProblemDetails {
  readonly title: string | undefined;
  readonly status: number;
  readonly detail: string;
  readonly issues: readonly Issue[] | undefined;
}

/** Makes of a problem the body that the spec declares. */
export type RefusalBody = (problem: ProblemDetails) => object;

/** The problem, with as many of the first issues as fit. */
function problemText(problem: ProblemDetails, bodyOf: RefusalBody): string {
  const { issues } = problem;
  const text = `${JSON.stringify(bodyOf(problem), undefined, 2)}\n`;
  const fits = new TextEncoder().encode(text).length <= MAX_PROBLEM_BYTES;
  return fits || !issues?.length
    ? text
    : problemText(
        { ...problem, issues: issues.slice(0, Math.floor(issues.length / 2)) },
        bodyOf,
      );
}

/** What a caller is told of a request that is not served. */
export interface Problem {
  readonly status: number;
  readonly detail: string;
  /** Where the request breaks the spec. Their paths begin with a group, such as `query`, or with `body`. */
  readonly issues: readonly Issue[];
  /** Those that the status calls for, such as `allow` and `www-authenticate`. */
  readonly headers: Readonly<Record<string, string>>;
}

export function problemOf({ status, message, details }: Refusal): Problem {
  const { issues = [], headers = {} } = details;
  return {
    status,
    detail: shortened(message, MAX_DETAIL_LENGTH),
    issues: issues.slice(0, MAX_LISTED_ISSUES).map(withShortKeys),
    headers,
  };
}

/** A refusal as problem details (RFC 9457). */
export function problemResponse(
  refusal: Refusal,
  {
    title = REFUSAL_TITLES[refusal.status],
    bodyOf = (problem) => problem,
  }: { title?: string; bodyOf?: RefusalBody | undefined } = {},
): Response {
  const { status, detail, issues, headers } = problemOf(refusal);
  const listed = refusal.details.issues && issues;
  return new Response(
    problemText({ title, status, detail, issues: listed }, bodyOf),
    {
      status,
      headers: { "content-type": "application/problem+json", ...headers },
    },
  );
}

/** A response that stands in for a refusal and keeps its status must have its headers too, such as `Allow`. */
export function withHeadersOf(
  { status, details }: Refusal,
  own: Response,
): Response {
  if (own.status !== status || !details.headers) return own;
  // The headers of some responses cannot be changed.
  const copy = new Response(own.body, own);
  for (const [name, value] of Object.entries(details.headers))
    if (!copy.headers.has(name)) copy.headers.set(name, value);
  return copy;
}

/** The same issues, for a value that lies at `path`. */
export function issuesUnder(
  path: Issue["path"],
  issues: readonly Issue[],
): Issue[] {
  return issues.map((issue) => ({ ...issue, path: [...path, ...issue.path] }));
}
