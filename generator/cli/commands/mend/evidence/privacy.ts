// Holds all evidence to the filter of reports, since an older client's were not. A recording also shows which plain
// words are private, and how far past a bound a number was.
import {
  isPrivateField,
  isPublicKey,
  isPublicValue,
  looksConstant,
} from "../../../../runtime/drift/report-privacy.js";
import type { MeasuredIssue } from "../../measured-issues.js";
import type { Entry, NamedValue } from "./har-entries.js";

type Value = MeasuredIssue["value"];

/** A member of JSON with a plain text or a whole number. A search finds them in streams too, and at any depth. */
const JSON_MEMBER = /"([\w-]{1,64})"\s*:\s*(?:"([^"\\]{1,256})"|(\d+))/g;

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
        isPrivateField(name) || this.#schemeNames.includes(name.toLowerCase());
      for (const word of isPrivate ? wordsIn(value) : []) {
        if (
          looksConstant(word.replace(/[./ ]/g, "_")) ||
          looksConstant(Number(word))
        )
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
  known?: PrivateWords,
): MeasuredIssue {
  const { keyword, path, value, reach, message } = issue;
  const key = path.at(-1);
  const hidesKey =
    /^(additional|unevaluated)Properties$/.test(keyword) &&
    key !== undefined &&
    (!isPublicKey(key) || known?.has(key));
  const isPublic = (one: Value): boolean =>
    isPublicValue(one, path, String(message)) && !known?.has(one);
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
