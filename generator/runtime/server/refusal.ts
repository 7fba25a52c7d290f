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

const TITLES: Readonly<Record<number, string>> = {
  400: "Bad Request",
  401: "Unauthorized",
  404: "Not Found",
  405: "Method Not Allowed",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  500: "Internal Server Error",
};

/** A refusal as problem details (RFC 9457). */
export function problemResponse(
  { status, message, details }: Refusal,
  title = TITLES[status],
): Response {
  const problem = { title, status, detail: message, issues: details.issues };
  return new Response(`${JSON.stringify(problem, undefined, 2)}\n`, {
    status,
    headers: { "content-type": "application/problem+json", ...details.headers },
  });
}

/** The same issues, for a value that lies at `path`. */
export function issuesUnder(
  path: Issue["path"],
  issues: readonly Issue[],
): Issue[] {
  return issues.map((issue) => ({ ...issue, path: [...path, ...issue.path] }));
}
