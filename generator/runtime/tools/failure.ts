// What a model is told of a failure: enough to correct its call, and nothing of the client's set-up.
import type { Issue } from "../checks/issues.js";
import { CallError } from "../client/call-error.js";
import { maskBody } from "../client/secrets.js";
import { textContent, within } from "./result.js";
import type { Split } from "./split.js";
import type { ToolResult } from "./types.js";

const MAX_ISSUES = 20;

/** A path may hold a key of the model's own, of any length. */
const MAX_LINE_BYTES = 1000;

export const NOT_THE_ARGUMENTS =
  "The tool could not make its request. The cause is in its set-up, not in the arguments.";

export function errorResult(...texts: string[]): ToolResult {
  return { content: texts.filter(Boolean).map(textContent), isError: true };
}

export function statusNote(status: number | undefined): string {
  return `The server answered with status ${status}.`;
}

/** Names each argument that is wrong. */
export function refusal(issues: readonly Issue[]): ToolResult {
  const lines = new Set(
    issues.map(({ path, message }) =>
      within(`- ${path.join(".") || "arguments"}: ${message}`, MAX_LINE_BYTES),
    ),
  );
  const more = lines.size - MAX_ISSUES;
  return errorResult(
    [
      "Invalid arguments. Nothing was sent.",
      ...[...lines].slice(0, MAX_ISSUES),
      ...(more > 0 ? [`There are ${more} more.`] : []),
    ].join("\n"),
  );
}

/** Whether an issue is about a value that the model gave, as when a path value is `..`. */
function isOfModel({ path: [place, name] }: Issue, split: Split): boolean {
  if (place === "body") return true;
  const group = split.groups.find((one) => one.name === place);
  return group?.open.has(String(name)) ?? false;
}

export function failure(
  error: unknown,
  split: Split,
  secrets: readonly string[],
  maxResultBytes: number,
): ToolResult {
  if (!(error instanceof CallError)) return errorResult(NOT_THE_ARGUMENTS);
  switch (error.kind) {
    case "invalid-request":
      return error.issues.every((issue) => isOfModel(issue, split))
        ? refusal(error.issues)
        : errorResult(NOT_THE_ARGUMENTS);
    case "network":
      return errorResult(
        "The connection failed. The request may or may not have been carried out.",
      );
    case "timeout":
      return errorResult(
        "No answer came in time. The request may or may not have been carried out.",
      );
    default: {
      // The client has masked its credentials, but knows nothing of the fixed values. Bytes tell a model nothing.
      const whole = error.text.includes("\0")
        ? ""
        : maskBody(error.text, secrets);
      const text = within(whole, maxResultBytes);
      const note = `The answer is cut here, since it is longer than ${maxResultBytes} bytes.`;
      return errorResult(
        `${statusNote(error.status)}\n${text}`.trimEnd(),
        text === whole ? "" : note,
      );
    }
  }
}
