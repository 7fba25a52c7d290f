import { bodyStep } from "./bodies.js";
import { streamSource } from "../transport/byte-source.js";
import { refuse } from "../call-error.js";
import type { Content, Draft, Step } from "../operation.js";
import { uploadBlob, uploadStream } from "../transport/uploads.js";

function contentOf(body: unknown, request: Draft): Content {
  if (typeof body === "string") return body;
  if (body instanceof Blob) return uploadBlob(request, body);
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) {
    return new Blob([body as ArrayBuffer]);
  }
  const source = streamSource(body);
  if (!source) refuse("a Blob, bytes or a ReadableStream", "body");
  return uploadStream(request, source);
}

/** For a range such as `image/*`, the type comes from the call's `contentType` or from the `Blob`. */
export function bytesBody(declared: string): Step {
  return bodyStep((body, request) => {
    const type = declared.includes("*")
      ? (request.options.contentType ?? (body as Blob | null)?.type)
      : declared;
    const isExact = type && !type.includes("*");
    return {
      content: contentOf(body, request),
      mediaType: isExact ? type : "application/octet-stream",
    };
  });
}
