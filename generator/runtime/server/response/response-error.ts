import type { Issue } from "../../checks/issues.js";

/** A handler's answer breaks the spec. The caller gets a 500, and `onError` gets this. */
export class InvalidResponseError extends Error {
  override readonly name = "InvalidResponseError";
  readonly operation: string;
  /** Their paths begin with `status`, `headers`, `contentType` or `body`. */
  readonly issues: readonly Issue[];

  constructor(operation: string, issues: readonly Issue[]) {
    const texts = issues.map(
      ({ path, message }) => `${path.join(".")}: ${message}`,
    );
    super(`The response of ${operation} breaks the spec. ${texts.join("; ")}`);
    this.operation = operation;
    this.issues = issues;
  }
}
