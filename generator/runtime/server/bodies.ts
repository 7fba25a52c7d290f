import type { Issue } from "../checks/issues.js";
import type { BodyBytes } from "./body-bytes.js";
import { convert } from "./convert.js";
import type { RequestContent } from "./endpoint.js";
import { formValue, partsOf } from "./forms.js";
import { isTooDeep, jsonValue } from "./json.js";
import { pairsOf } from "./pairs.js";
import { verbatim } from "./percent-encoding.js";
import { issuesUnder } from "./refusal.js";
import {
  checked,
  escapeIssue,
  fault,
  formDecoder,
  MALFORMED_JSON,
  type Strictness,
} from "./strictness.js";

/** A body's value, which counts only where there is no issue. The paths of the issues lead from the body. */
export interface DecodedBody {
  readonly value?: unknown;
  readonly issues: readonly Issue[];
}

const STRICT_UTF8 = new TextDecoder("utf-8", { fatal: true });
/** The lines after so many issues are not looked at. */
const MAX_ISSUES = 100;
const RECORD_SEPARATOR = "\u001e";

/** `undefined` where the bytes are not text in the given charset, or that charset is unknown. */
function textOf(
  bytes: BodyBytes,
  charset: string | undefined,
  { isLossless }: Strictness,
): string | undefined {
  try {
    const decoder = charset
      ? new TextDecoder(charset, { fatal: true })
      : STRICT_UTF8;
    return decoder.decode(bytes);
  } catch {
    return isLossless ? undefined : new TextDecoder().decode(bytes);
  }
}

function validated(
  value: unknown,
  { check }: RequestContent,
  strictness: Strictness,
): DecodedBody {
  return { value, issues: check ? checked(check, value, strictness) : [] };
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
  return validated(value, content, strictness);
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
    return validated(value, content, strictness);
  } catch (error) {
    return { issues: [escapeIssue(error)] };
  }
}

async function decodeMultipart(
  bytes: BodyBytes,
  contentType: string,
  content: RequestContent,
  strictness: Strictness,
): Promise<DecodedBody> {
  // The platform parses only `form-data`. Other multipart types have the same syntax.
  const headers = {
    "content-type": contentType.replace(/^[^;]*/, "multipart/form-data"),
  };
  const form = await new Response(bytes, { headers })
    .formData()
    .catch(() => undefined);
  if (!form) {
    return {
      issues: [fault("contentMediaType", "well-formed multipart/form-data")],
    };
  }
  const value = formValue(await partsOf(form, content), content, verbatim);
  return validated(value, content, strictness);
}

/** Decodes and checks a body. `contentType` is the header as it was sent. */
export function decodeBody(
  bytes: BodyBytes,
  contentType: string,
  content: RequestContent,
  strictness: Strictness,
): DecodedBody | Promise<DecodedBody> {
  const { format } = content;
  if (format === "bytes") {
    return { value: new Blob([bytes], { type: contentType }), issues: [] };
  }
  if (format === "multipart")
    return decodeMultipart(bytes, contentType, content, strictness);
  // Only plain text may have another charset than UTF-8.
  const charset =
    format === "text"
      ? /;\s*charset="?([^\s";]+)/i.exec(contentType)?.[1]
      : undefined;
  const text = textOf(bytes, charset, strictness);
  if (text === undefined) {
    return {
      issues: [
        fault(
          "contentEncoding",
          "text in UTF-8, or in a known charset that Content-Type names",
        ),
      ],
    };
  }
  switch (format) {
    case "json":
      return decodeJson(text, content, strictness);
    case "lines":
      return decodeLines(text, content, strictness);
    case "text":
      return validated(
        convert(text, content.outline ?? "string"),
        content,
        strictness,
      );
    case "form":
      return decodeForm(text, content, strictness);
  }
}
