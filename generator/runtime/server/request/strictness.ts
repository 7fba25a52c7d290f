import type { Codec } from "../../checks/codec.js";
import { issuesOf, strictIssues, type Issue } from "../../checks/issues.js";
import { withSource } from "../../checks/rounded.js";
import {
  formDecode,
  strictFormDecode,
  type Decode,
} from "../parameters/percent-encoding.js";

/** What is asked of a request, beyond its spec. */
export interface Strictness {
  /** How deep the lists and objects of a JSON body may be nested. */
  readonly maxDepth: number;
  /** How many parts a multipart body may have. By default, `DEFAULT_MAX_PARTS`. */
  readonly maxParts?: number;
  /** Whether to refuse what decoding would alter: bytes or escapes that are not text, and a number that would lose digits. */
  readonly isLossless: boolean;
}

/** `sent` gives the text that the value was read from. */
export function checked(
  check: Codec,
  value: unknown,
  sent: () => string,
  { isLossless }: Strictness,
): Issue[] {
  const issues = isLossless
    ? withSource(sent, () => strictIssues(check, value))
    : issuesOf(check, value);
  const { names } = check;
  // They are for the sender, who knows only the wire's names.
  return names
    ? issues.map((one) => ({ ...one, path: names.wirePath(value, one.path) }))
    : issues;
}

const STRICT_UTF8 = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true });

/** `undefined` where the bytes are not text in the given charset, or that charset is unknown. */
export function exactText(
  bytes: Uint8Array,
  charset?: string,
): string | undefined {
  try {
    const decoder = charset
      ? new TextDecoder(charset, { fatal: true })
      : STRICT_UTF8;
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** What stands for bytes that are no text, where anything may. */
export function lossyText(
  bytes: Uint8Array,
  { isLossless }: Strictness,
): string | undefined {
  return isLossless ? undefined : new TextDecoder().decode(bytes);
}

export function formDecoder({ isLossless }: Strictness): Decode {
  return isLossless ? strictFormDecode : formDecode;
}

/** An issue that no guard finds, at the value itself. */
export function fault(keyword: string, expectation: string): Issue {
  return { message: `Expected ${expectation}`, path: [], keyword };
}

export const MALFORMED_JSON = fault("contentMediaType", "well-formed JSON");

export const MALFORMED_MULTIPART = fault(
  "contentMediaType",
  "well-formed multipart/form-data",
);

export const MALFORMED_TEXT = fault(
  "contentEncoding",
  "text in UTF-8, or in a known charset that Content-Type names",
);

/** The issue for what a strict decoder throws. Any other error is thrown again. */
export function escapeIssue(error: unknown): Issue {
  if (!(error instanceof URIError)) throw error;
  return fault("contentEncoding", "well-formed percent-encoding of UTF-8");
}
