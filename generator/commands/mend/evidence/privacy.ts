// Recorded traffic holds secrets and personal data, and an overlay is committed. Of an answer, only a new enum value
// and the name of an undeclared property could reach the overlay, so those must look like a spec's own words.
import type { DriftIssue } from "../../../runtime/drift/report-types.js";

/** A part of a constant between separators: letters, a short number, or both, as in `v2` and `4k`. */
const WORD = /^[a-z]*(\d{1,2}[a-z]?)?$/i;
const MAX_CONSTANT_LENGTH = 32;
/** More changes of case than this mark a random token. */
const MAX_HUMPS = 4;
/** A larger number may be an id, a PIN or an amount. */
const MAX_CODE = 999;

const CREDENTIAL_NAME =
  /auth|cookie|credential|key|passw|secret|session|signature|token/i;

export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

/** The text of every credential among an entry's headers and query parameters. */
export function credentialsIn(
  fields: readonly NamedValue[],
  schemeNames: readonly string[],
): string[] {
  return fields
    .filter(
      ({ name }) =>
        CREDENTIAL_NAME.test(name) || schemeNames.includes(name.toLowerCase()),
    )
    .flatMap(({ value }) => {
      const login = /^Basic (.+)/i.exec(value)?.[1];
      return login ? [value, Buffer.from(login, "base64").toString()] : [value];
    })
    .flatMap((text) => [text, ...text.split(/[\s;,=:"]+/)]);
}

/** Whether a value looks like `past_due`, `InReview` or `404`. */
function isConstant(value: DriftIssue["value"]): boolean {
  if (typeof value === "number")
    return Number.isInteger(value) && Math.abs(value) <= MAX_CODE;
  if (typeof value !== "string") return true;
  const humps = value.split(/(?<=[a-z])(?=[A-Z])/).length;
  const words = value.replace(/^[$@]/, "").split(/[_:-]/);
  return (
    value.length <= MAX_CONSTANT_LENGTH &&
    humps <= MAX_HUMPS &&
    words.every((word) => WORD.test(word))
  );
}

/** The issue without what may be private. It then stands for any value of that type, or for any key. */
export function withoutPrivateData(
  issue: DriftIssue,
  credentials: readonly string[],
): DriftIssue {
  const isPublic = (value: DriftIssue["value"]): boolean =>
    isConstant(value) && !credentials.includes(String(value));
  const { keyword, path, value } = issue;
  const hidesKey =
    /^(additional|unevaluated)Properties$/.test(keyword) &&
    !isPublic(path.at(-1));
  return {
    ...issue,
    path: hidesKey ? path.with(-1, "*") : path,
    value: isPublic(value) ? value : undefined,
  };
}
