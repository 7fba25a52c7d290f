import type { Issue } from "../../checks/issues.js";
import { essenceOf } from "../../wire/headers.js";
import { decodeBody } from "./bodies.js";
import type { BodyBytes } from "./body-bytes.js";
import { decompressed } from "./compression.js";
import type { RequestBody, RequestContent, RequestRules } from "../endpoint.js";
import { contentFor } from "../negotiation.js";
import {
  readParameters,
  type Parameters,
  type ParameterSource,
} from "../parameters/parameters.js";
import { issuesUnder, Refusal } from "../refusal.js";
import type { RequestHead } from "./request-head.js";
import type { Routable } from "../routing/router.js";
import { fault, type Strictness } from "./strictness.js";
import { OCTET_STREAM } from "../../wire/media-types.js";

export interface DecodedRequest extends Parameters {
  readonly body: unknown;
  /** The media type of the body, in lower case and without parameters. */
  readonly contentType: string | undefined;
}

/** The content that a body has; `undefined` where no body was sent. */
function sentContent(
  { method, path }: Routable,
  { contents }: RequestBody,
  contentType: string | undefined,
  bytes: BodyBytes,
): RequestContent | undefined {
  const content = contentFor(contents, contentType ?? OCTET_STREAM);
  if (bytes.length === 0) {
    // An empty file, form or text is still a body.
    const isBody = contentType !== undefined && content?.format !== "json";
    return isBody ? content : undefined;
  }
  if (content) return content;
  const expected = contents.map(({ mediaType }) => mediaType).join(" or ");
  throw new Refusal(415, `${method} ${path} does not take this media type.`, {
    issues: issuesUnder(
      ["headers", "content-type"],
      [fault("contentType", expected)],
    ),
  });
}

/** The codings to take off a body. A store of files declares the header, to keep it beside the bytes as they came. */
export function codingOf(
  { parameters = [] }: RequestRules,
  { format }: RequestContent,
  head: RequestHead,
): string | undefined {
  const isLeftCoded =
    format === "bytes" &&
    parameters.some(
      (one) => one.in === "header" && /^content-encoding$/i.test(one.name),
    );
  return isLeftCoded ? undefined : head.header("content-encoding");
}

export const MISSING_BODY = fault("required", "a body");

export function breach(
  { method, path }: Routable,
  issues: readonly Issue[],
): Refusal {
  return new Refusal(400, `The request breaks the spec of ${method} ${path}.`, {
    issues,
  });
}

/**
 * Decodes a request, and checks it against its operation. Throws a `Refusal` where they differ. `bytes` is the body,
 * which is looked at only where the operation declares one.
 */
export async function decodeRequest(
  operation: Routable & RequestRules & { readonly maxBodyBytes: number },
  source: ParameterSource,
  bytes: BodyBytes | undefined,
  strictness: Strictness,
): Promise<DecodedRequest> {
  const { parameters = [], body: declared } = operation;
  const issues: Issue[] = [];
  const { path, query, headers, cookies } = readParameters(
    parameters,
    source,
    strictness,
    issues,
  );
  let body: unknown;
  let contentType: string | undefined;
  if (declared && bytes) {
    const header = source.head.header("content-type");
    const content = sentContent(operation, declared, header, bytes);
    if (content) {
      const coding = codingOf(operation, content, source.head);
      const decoded = decodeBody(
        await decompressed(bytes, coding, operation.maxBodyBytes),
        header ?? OCTET_STREAM,
        content,
        strictness,
      );
      issues.push(...issuesUnder(["body"], decoded.issues));
      body = decoded.value;
      contentType = essenceOf(header ?? OCTET_STREAM);
    } else if (declared.required) {
      issues.push(...issuesUnder(["body"], [MISSING_BODY]));
    }
  }
  if (issues.length > 0) throw breach(operation, issues);
  return { path, query, headers, cookies, body, contentType };
}
