// Recorded traffic holds secrets and personal data, and an overlay is committed. Of an answer, only a new enum value,
// the name of an undeclared property and the reach past a bound could get there, so those must look like a spec's own.
import { TOKEN } from "../../../../runtime/drift/report.js";
import type { MeasuredIssue } from "../../measured-issues.js";
import type { Entry, NamedValue } from "./har-entries.js";

type Value = MeasuredIssue["value"];

/** A part of a constant between separators: letters, a short number, or both, as in `v2` and `4k`. */
const WORD = /^[a-z]*(\d{1,2}[a-z]?)?$/i;
const MAX_CONSTANT_LENGTH = 32;
/** A larger number may be an id, a PIN or an amount. */
const MAX_CODE = 999;

const CREDENTIAL_NAME =
  /auth|cookie|credential|key|passw|pwd|secret|session|signature|token|^(pin|otp|cv[cv])$/i;
const PERSONAL_NAME =
  /^((first|last|full|given|family|middle|nick|sur|display|user)[_-]?)?name$|^(user|login|city|street)$|mail/i;

/** A member of JSON with a plain text or a whole number. A search finds them in streams too, and at any depth. */
const JSON_MEMBER = /"([\w-]{1,64})"\s*:\s*(?:"([^"\\]{1,256})"|(\d+))/g;

/** Whether a value looks like `past_due`, `InReview` or `404`. */
function isConstant(value: Value): boolean {
  if (typeof value === "number")
    return Number.isInteger(value) && Math.abs(value) <= MAX_CODE;
  if (typeof value !== "string") return true;
  const words = value.replace(/^[$@]/, "").split(/[_:-]/);
  return (
    value.length <= MAX_CONSTANT_LENGTH &&
    !TOKEN.test(value) &&
    words.every((word) => WORD.test(word))
  );
}

function fieldsOf({
  fields,
  requestText,
  body = Buffer.alloc(0),
}: Entry): NamedValue[] {
  const members = [requestText, body.toString()].flatMap((text) =>
    Array.from(text.matchAll(JSON_MEMBER), ([, name, quoted, digits]) => ({
      name: name!,
      value: quoted ?? digits!,
    })),
  );
  return [...fields, ...members];
}

function wordsIn(value: string): string[] {
  const login = /^Basic (.+)/i.exec(value)?.[1];
  const texts = login
    ? [value, Buffer.from(login, "base64").toString()]
    : [value];
  return texts.flatMap((text) => [text, ...text.split(/[\s;,=:"@]+/)]);
}

/** The credentials and the names of people that a recording holds anywhere, and that could pass for constants. */
export class PrivateWords {
  readonly #words = new Set<string>();
  readonly #schemeNames: readonly string[];

  /** `schemeNames` are the spec's own names for an API key, in lower case. */
  constructor(schemeNames: readonly string[]) {
    this.#schemeNames = schemeNames;
  }

  learnFrom(entry: Entry): void {
    for (const { name, value } of fieldsOf(entry)) {
      const isPrivate =
        CREDENTIAL_NAME.test(name) ||
        PERSONAL_NAME.test(name) ||
        this.#schemeNames.includes(name.toLowerCase());
      for (const word of isPrivate ? wordsIn(value) : []) {
        if (isConstant(word) || isConstant(Number(word)))
          this.#words.add(word.toLowerCase());
      }
    }
  }

  has(value: Value): boolean {
    return this.#words.has(String(value).toLowerCase());
  }
}

/** The nearest of 0, ±1, ±10, ±100 and so on that is beyond a number, as seen from the bound that it broke. */
function roundedOutward(reach: number, isUpward: boolean): number {
  const growsInSize = isUpward === reach > 0;
  const exponent = (growsInSize ? Math.ceil : Math.floor)(
    Math.log10(Math.abs(reach)),
  );
  if (exponent < 0 && !growsInSize) return 0;
  return Math.sign(reach) * 10 ** Math.max(exponent, 0);
}

/** The issue without what may be private. It then stands for any value of that type, or for any key. */
export function withoutPrivateData(
  issue: MeasuredIssue,
  known: PrivateWords,
): MeasuredIssue {
  const isPublic = (value: Value): boolean =>
    isConstant(value) && !known.has(value);
  const { keyword, path, value, reach } = issue;
  const hidesKey =
    /^(additional|unevaluated)Properties$/.test(keyword) &&
    !isPublic(path.at(-1));
  // A length or a size is no value of the answer.
  const hidesReach = keyword.endsWith("imum") && !isPublic(reach);
  return {
    ...issue,
    path: hidesKey ? path.with(-1, "*") : path,
    value: isPublic(value) ? value : undefined,
    reach: hidesReach
      ? roundedOutward(reach!, keyword.endsWith("aximum"))
      : reach,
  };
}
