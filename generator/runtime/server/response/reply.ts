import { encodedBy } from "../../checks/codec.js";
import type { Issue } from "../../checks/issues.js";
import { typeToSend } from "../../wire/media-types.js";
import type { Endpoint, ResponseContent } from "../endpoint.js";
import {
  endText,
  eventText,
  jsonText,
  lineText,
  plainText,
} from "./framing.js";
import { isItems, itemStream, type Items } from "./item-stream.js";
import { contentFor, quality } from "../negotiation.js";
import { redact } from "../redaction.js";
import { issuesUnder } from "../refusal.js";
import { sentIssues } from "./reply-checks.js";
import { InvalidResponseError } from "./response-error.js";
import {
  headerIssues,
  withHeaders,
  writeHeaders,
  type HeaderValues,
} from "./response-headers.js";
import { allowsBody, declaredFor } from "../statuses.js";
import { fault } from "../request/strictness.js";
import { OCTET_STREAM } from "../../wire/media-types.js";
import { formOf } from "../../client/request/forms.js";

/** What a handler returns, unless it returns a `Response`. */
export interface Reply {
  readonly status: number;
  readonly body?: unknown;
  readonly headers?: HeaderValues | undefined;
  /** Chooses among the declared media types. */
  readonly contentType?: string | undefined;
}

export interface ReplyContext {
  readonly endpoint: Endpoint;
  readonly request: Request;
  /** Whether the body and the headers are held to their schemas. */
  readonly validates: boolean;
  /** Is told of what fails once the response has begun. */
  readonly onError: (error: unknown) => void;
}

type Body = ConstructorParameters<typeof Response>[0];

function isBytes(body: unknown): boolean {
  return (
    body instanceof Blob ||
    body instanceof ReadableStream ||
    body instanceof ArrayBuffer ||
    ArrayBuffer.isView(body)
  );
}

function isStream({ format }: ResponseContent): boolean {
  return format === "events" || format === "lines";
}

/** Why a body cannot be sent as this content at all, whether or not responses are checked. */
function kindIssues(body: unknown, content: ResponseContent): Issue[] {
  if (body === undefined) return [fault("required", "a body")];
  if (isStream(content))
    return isItems(body) ? [] : [fault("type", "an iterable of items")];
  if (content.format === "bytes") {
    return isBytes(body)
      ? []
      : [fault("type", "a Blob, bytes or a ReadableStream")];
  }
  const isValue = !isBytes(body) && !(Symbol.asyncIterator in Object(body));
  if (!isValue) return [fault("type", "a value, not bytes or a stream")];
  // An object would be written without its schema, and so with what that does not declare.
  const isText =
    content.format !== "text" ||
    typeof body !== "object" ||
    body === null ||
    (content.check?.encode && content.check(body));
  return isText ? [] : [fault("type", "a string")];
}

function schemaIssues(
  value: unknown,
  { check }: ResponseContent,
  validates = true,
): Issue[] {
  return check ? sentIssues(check, value, validates) : [];
}

function suits(body: unknown, content: ResponseContent): boolean {
  if (kindIssues(body, content).length > 0) return false;
  return (
    isStream(content) ||
    schemaIssues(redact(body, content.redaction), content).length === 0
  );
}

/** Of the contents that suit the body, the one that `Accept` prefers. */
function negotiate(
  contents: readonly ResponseContent[],
  body: unknown,
  request: Request,
): ResponseContent {
  if (contents.length === 1) return contents[0]!;
  const accept = request.headers.get("accept");
  const preferred = [...contents].sort(
    (a, b) => quality(accept, b.mediaType) - quality(accept, a.mediaType),
  );
  return (
    preferred.find((content) => suits(body, content)) ??
    contents.find((content) => kindIssues(body, content).length === 0) ??
    contents[0]!
  );
}

function mediaTypeOf(
  { mediaType, format }: ResponseContent,
  body: unknown,
): string {
  const type = typeToSend(mediaType, format);
  if (!type.includes("*")) return type;
  return (body instanceof Blob && body.type) || OCTET_STREAM;
}

/** Text is written as UTF-8, whichever charset the handler or the spec names. */
function withCharset(mediaType: string, { format }: ResponseContent): string {
  if (format !== "text") return mediaType;
  return `${mediaType.replace(/;\s*charset=[^;]*/i, "")}; charset=utf-8`;
}

function refuse(
  endpoint: Endpoint,
  path: Issue["path"],
  issues: readonly Issue[],
): void {
  if (issues.length > 0)
    throw new InvalidResponseError(endpoint.name, issuesUnder(path, issues));
}

function writeBody(
  body: unknown,
  content: ResponseContent,
  context: ReplyContext,
): Body {
  const { endpoint, request, validates, onError } = context;
  const prepared = (value: unknown, path: Issue["path"]): unknown => {
    const sent = redact(value, content.redaction);
    refuse(endpoint, path, schemaIssues(sent, content, validates));
    return encodedBy(content.check, sent);
  };
  refuse(endpoint, ["body"], kindIssues(body, content));
  if (content.format === "bytes") return body as Body;
  if (content.format === "json") return jsonText(prepared(body, ["body"]));
  if (content.format === "text") return plainText(prepared(body, ["body"]));
  if (content.format === "form")
    return formOf(prepared(body, ["body"]), content.styles);
  let index = 0;
  const write = (item: unknown): string => {
    const sent = prepared(item, ["body", index++]);
    return content.format === "lines"
      ? lineText(sent, content.mediaType)
      : eventText(sent, content.item ?? "event", content.nameTag);
  };
  return itemStream(body as Items, write, {
    end: endText(content.endMark, content.mediaType),
    signal: request.signal,
    onError,
    // JSON Lines has no comments, and many readers refuse an empty line.
    keepAlive: content.format === "events" ? ":\n\n" : undefined,
  });
}

/** `undefined` for a stream. */
function sizeOf(body: Body): number | undefined {
  if (typeof body === "string") return new Blob([body]).size;
  return body instanceof Blob
    ? body.size
    : (body as Partial<ArrayBuffer>).byteLength;
}

/** The response for a handler's reply. Throws an `InvalidResponseError` where the reply breaks the spec. */
export function writeReply(reply: Reply, context: ReplyContext): Response {
  const { endpoint, request, validates } = context;
  const { status, body, headers: values = {} } = reply;
  // An undeclared status has no schema, so nothing would keep a secret out of its body.
  const declared = declaredFor(endpoint.responses, status);
  if (!declared) {
    const statuses = Object.keys(endpoint.responses).join(" or ");
    throw new InvalidResponseError(
      endpoint.name,
      issuesUnder(["status"], [fault("status", statuses)]),
    );
  }
  const { contents, headers: declaredHeaders = [] } = declared;
  refuse(endpoint, [], headerIssues(values, declaredHeaders, validates));
  const own = reply.headers && writeHeaders(values, declaredHeaders);
  if (!contents || !allowsBody(status)) {
    if (body !== undefined)
      refuse(endpoint, ["body"], [fault("not", "no body")]);
    return new Response(null, { status, headers: own ?? {} });
  }

  const chosenType = reply.contentType ?? own?.get("content-type");
  const content = chosenType
    ? contentFor(contents, chosenType)
    : negotiate(contents, body, request);
  if (!content) {
    const types = contents.map(({ mediaType }) => mediaType).join(" or ");
    throw new InvalidResponseError(
      endpoint.name,
      issuesUnder(["contentType"], [fault("contentType", types)]),
    );
  }
  const implied: Record<string, string> = {
    "content-type": withCharset(
      chosenType ?? mediaTypeOf(content, body),
      content,
    ),
  };
  if (!chosenType && contents.length > 1) implied["vary"] = "accept";
  if (content.format === "events" && !own?.has("cache-control"))
    implied["cache-control"] = "no-cache";
  const written = writeBody(body, content, context);
  // The host, which counts the bytes of other answers, never sees these.
  const size = request.method === "HEAD" ? sizeOf(written) : undefined;
  if (size !== undefined) implied["content-length"] = String(size);
  // Hosts send plain headers faster than a `Headers`.
  const headers = own ? withHeaders(own, implied) : implied;
  return new Response(written, { status, headers });
}
