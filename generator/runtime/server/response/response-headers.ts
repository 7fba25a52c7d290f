import { encodedBy } from "../../checks/codec.js";
import type { Issue } from "../../checks/issues.js";
import { jsonHeader, simple } from "../../client/request/styles.js";
import type { ResponseHeader } from "../endpoint.js";
import { redact } from "../redaction.js";
import { issuesUnder } from "../refusal.js";
import { sentIssues } from "./reply-checks.js";
import { fault } from "../request/strictness.js";

export type HeaderValues = Readonly<Record<string, unknown>>;

function declaredAs(
  name: string,
  declared: readonly ResponseHeader[],
): ResponseHeader | undefined {
  return declared.find((header) => header.name === name.toLowerCase());
}

export function headerIssues(
  values: HeaderValues,
  declared: readonly ResponseHeader[],
  validates: boolean,
): Issue[] {
  return declared.flatMap((header) => {
    const given = Object.entries(values).filter(
      ([name, value]) => value !== undefined && declaredAs(name, [header]),
    );
    const issues =
      given.length === 0 && header.required && validates
        ? [fault("required", "this required header")]
        : given.flatMap(([, value]) =>
            sentIssues(
              header.check,
              redact(value, header.redaction),
              validates,
            ),
          );
    return issuesUnder(["headers", header.name], issues);
  });
}

export function writeHeaders(
  values: HeaderValues,
  declared: readonly ResponseHeader[],
): Headers {
  const headers = new Headers();
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined || value === null) continue;
    const {
      format,
      explode = false,
      redaction,
      check,
    } = declaredAs(name, declared) ?? {};
    const sent = encodedBy(check, redact(value, redaction));
    const style = format === "json" ? jsonHeader() : simple({ explode });
    // Cookies cannot be joined by commas, as the items of other lists are.
    const lines = name.toLowerCase() === "set-cookie" ? [sent].flat() : [sent];
    for (const line of lines) headers.append(name, style(name, line, String));
  }
  return headers;
}

/** Sets further headers. `Vary` is a list, so it is added to. */
export function withHeaders(
  headers: Headers,
  more: Readonly<Record<string, string>>,
): Headers {
  for (const [name, value] of Object.entries(more)) {
    if (name === "vary") headers.append(name, value);
    else headers.set(name, value);
  }
  return headers;
}
