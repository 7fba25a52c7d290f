// A request's body that its handler reads as it comes.
import type { Issue } from "../../checks/issues.js";
import { essenceOf } from "../../wire/headers.js";
import { OCTET_STREAM } from "../../wire/media-types.js";
import {
  requestChunks,
  startingWith,
  streamOfChunks,
  tooLarge,
  type BodyBytes,
} from "../request/body-bytes.js";
import { decompressedChunks } from "../request/compression.js";
import { breach, codingOf, MISSING_BODY } from "../request/decode.js";
import type { Endpoint, RequestContent } from "../endpoint.js";
import { contentFor } from "../negotiation.js";
import { issuesUnder, Refusal } from "../refusal.js";
import { RequestHead } from "../request/request-head.js";
import type { Strictness } from "../request/strictness.js";
import { uploadedForm } from "./upload-form.js";
import { uploadedItems } from "./upload-items.js";
import type { Upload } from "./upload-source.js";

export interface LimitedEndpoint extends Endpoint {
  readonly maxBodyBytes: number;
  /** Present where its handler takes a stream. */
  readonly maxStreamBytes: number | undefined;
}

export interface OpenedUpload {
  /** What the handler is given; nothing where no body was sent. */
  readonly input?: { readonly body: unknown; readonly contentType: string };
  /** Throws the `Refusal` that reading has met, if any, which the handler may have caught. */
  assertSound(): void;
}

export function canBeStreamed({
  format,
}: Pick<RequestContent, "format">): boolean {
  return format === "bytes" || format === "lines" || format === "multipart";
}

/** The content that a request has, if its handler takes that as a stream. */
export function streamedContent(
  { body, maxStreamBytes }: LimitedEndpoint,
  head: RequestHead,
): RequestContent | undefined {
  if (!body || maxStreamBytes === undefined) return undefined;
  const content = contentFor(
    body.contents,
    head.header("content-type") ?? OCTET_STREAM,
  );
  return content && canBeStreamed(content) ? content : undefined;
}

function streamedBody(upload: Upload): unknown {
  const { format } = upload.content;
  if (format === "lines") return uploadedItems(upload);
  if (format === "multipart") return uploadedForm(upload);
  return streamOfChunks(() => upload.next().catch(upload.fail));
}

/** `bytes` is the body, where it has been read already for another operation of the same URL. */
export async function openUpload(
  endpoint: LimitedEndpoint,
  content: RequestContent,
  request: Request,
  bytes: BodyBytes | undefined,
  strictness: Strictness,
): Promise<OpenedUpload> {
  const { maxBodyBytes, maxStreamBytes = maxBodyBytes } = endpoint;
  const head = new RequestHead(request);
  const header = head.header("content-type");
  const breachOf = (issues: readonly Issue[]): Refusal =>
    breach(endpoint, issuesUnder(["body"], issues));
  let refusal: Refusal | undefined;
  function assertSound(): void {
    if (refusal) throw refusal;
  }

  if (bytes && bytes.length > maxStreamBytes) throw tooLarge(maxStreamBytes);
  let sent = bytes?.length ? startingWith(bytes) : undefined;
  if (!bytes) sent = await requestChunks(request, maxStreamBytes);
  // An empty file is still a body.
  if (!sent && header === undefined) {
    if (endpoint.body?.required) throw breachOf([MISSING_BODY]);
    return { assertSound };
  }
  const contentType = header ?? OCTET_STREAM;
  const body = streamedBody({
    next: sent
      ? decompressedChunks(
          sent,
          codingOf(endpoint, content, head),
          maxStreamBytes,
        )
      : async () => undefined,
    contentType,
    content,
    strictness,
    maxHeldBytes: maxBodyBytes,
    breach: breachOf,
    fail(error) {
      if (error instanceof Refusal) refusal ??= error;
      throw error;
    },
  });
  return { input: { body, contentType: essenceOf(contentType) }, assertSound };
}
