import type { Issue } from "../../checks/issues.js";
import { decodedData } from "../../wire/charset.js";
import { charsetIn } from "../../wire/header-values.js";
import type { BodyBytes } from "./body-bytes.js";
import { convert } from "../parameters/convert.js";
import type { RequestContent } from "../endpoint.js";
import { formValue, partPairs } from "./forms.js";
import { isTooDeep, jsonValue } from "./json.js";
import {
  DEFAULT_MAX_PARTS,
  splitMultipart,
  type BodyPart,
} from "./multipart.js";
import { pairsOf } from "../parameters/pairs.js";
import { verbatim } from "../parameters/percent-encoding.js";
import { issuesUnder } from "../refusal.js";
import {
  checked,
  escapeIssue,
  exactText,
  fault,
  lossyText,
  MALFORMED_TEXT,
  formDecoder,
  MALFORMED_JSON,
  MALFORMED_MULTIPART,
  type Strictness,
} from "./strictness.js";
import { RECORD_SEPARATOR } from "../../wire/media-types.js";

/** A body's value, which counts only where there is no issue. The paths of the issues lead from the body. */
export interface DecodedBody {
  readonly value?: unknown;
  readonly issues: readonly Issue[];
}

/** The lines after so many issues are not looked at. */
const MAX_ISSUES = 100;

function validated(
  value: unknown,
  sent: () => string,
  { check }: RequestContent,
  strictness: Strictness,
): DecodedBody {
  return {
    value,
    issues: check ? checked(check, value, sent, strictness) : [],
  };
}

function decodeJson(
  text: string,
  content: RequestContent,
  strictness: Strictness,
): DecodedBody {
  const { maxDepth } = strictness;
  if (isTooDeep(text, maxDepth)) {
    return {
      issues: [fault("maxDepth", `at most ${maxDepth} levels of nesting`)],
    };
  }
  const value = jsonValue(text, content.revives && content.check);
  if (value === undefined) return { issues: [MALFORMED_JSON] };
  return validated(value, () => text, content, strictness);
}

function decodeLines(
  text: string,
  content: RequestContent,
  strictness: Strictness,
): DecodedBody {
  const separator = text.startsWith(RECORD_SEPARATOR) ? RECORD_SEPARATOR : "\n";
  const items: unknown[] = [];
  const issues: Issue[] = [];
  for (const line of text.split(separator)) {
    if (line.trim() === "") continue;
    const item = decodeJson(line, content, strictness);
    issues.push(...issuesUnder([items.length], item.issues));
    items.push(item.value);
    if (issues.length >= MAX_ISSUES) break;
  }
  return { value: items, issues };
}

function decodeForm(
  text: string,
  content: RequestContent,
  strictness: Strictness,
): DecodedBody {
  const decode = formDecoder(strictness);
  try {
    const value = formValue(pairsOf(text, "&", decode), content, decode);
    return validated(value, () => decode(text), content, strictness);
  } catch (error) {
    return { issues: [escapeIssue(error)] };
  }
}

/** `parts` is `undefined` where the body is malformed. */
export function decodeParts(
  parts: readonly BodyPart[] | undefined,
  content: RequestContent,
  strictness: Strictness,
): DecodedBody {
  if (!parts) return { issues: [MALFORMED_MULTIPART] };
  const { maxParts = DEFAULT_MAX_PARTS } = strictness;
  if (parts.length > maxParts)
    return { issues: [fault("maxParts", `at most ${maxParts} parts`)] };
  const issues: Issue[] = [];
  const pairs = partPairs(parts, content, strictness, issues);
  if (issues.length > 0) return { issues: issues.slice(0, MAX_ISSUES) };
  const value = formValue(pairs, content, verbatim);
  return validated(value, () => pairs.join(), content, strictness);
}

function exactBody(
  bytes: BodyBytes,
  contentType: string,
  { format }: RequestContent,
): string | undefined {
  if (format === "text") return exactText(bytes, charsetIn(contentType));
  const { text, isGarbled } = decodedData(bytes, contentType);
  return isGarbled ? undefined : text;
}

/** Decodes and checks a body. `contentType` is the header as it was sent. */
export function decodeBody(
  bytes: BodyBytes,
  contentType: string,
  content: RequestContent,
  strictness: Strictness,
): DecodedBody {
  const { format } = content;
  if (format === "bytes") {
    return { value: new Blob([bytes], { type: contentType }), issues: [] };
  }
  if (format === "multipart") {
    const parts = splitMultipart(bytes, contentType, strictness.maxParts);
    return decodeParts(parts, content, strictness);
  }
  const text =
    exactBody(bytes, contentType, content) ?? lossyText(bytes, strictness);
  if (text === undefined) return { issues: [MALFORMED_TEXT] };
  switch (format) {
    case "json":
      return decodeJson(text, content, strictness);
    case "lines":
      return decodeLines(text, content, strictness);
    case "text":
      return validated(
        convert(text, content.outline ?? "string"),
        () => text,
        content,
        strictness,
      );
    case "form":
      return decodeForm(text, content, strictness);
  }
}
