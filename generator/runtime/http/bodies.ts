import { refuse } from "./call-error.js";
import type { Draft, Step } from "./operation.js";
import { addHeader, own } from "./request.js";
import { toJson } from "./to-json.js";

/** A body of raw bytes. A stream is sent once, and never retried. */
export type Bytes =
  Blob | ArrayBuffer | ArrayBufferView | ReadableStream<Uint8Array>;

type Content = string | Blob | ReadableStream<Uint8Array>;

/** Adds the body to each hop, until a redirect turns the request into a `GET`. */
function attach(request: Draft, body: Content): void {
  const { send } = request;
  const carried = { body, duplex: "half" as const };
  request.send = (url, init, trusted) => {
    if (init.method === request.method) {
      return send(url, { ...init, ...carried }, trusted);
    }
    // The server has acted, so a 429 from where it points is no reason to ask again.
    if (/^(POST|PATCH)$/.test(request.method)) request.once = true;
    init.headers.delete("content-type");
    return send(url, init, trusted);
  };
}

/** A step that writes the call's body, if it has one. */
export function bodyStep(
  write: (body: unknown, request: Draft) => [Content, string],
): Step {
  return (request) => {
    const { body } = request.options;
    if (body === undefined) return;
    if (/^(GET|HEAD)$/.test(request.method)) {
      refuse(`no body, which fetch cannot send with ${request.method}`, "body");
    }
    const [content, mediaType] = write(body, request);
    attach(request, content);
    addHeader(request, "content-type", mediaType);
  };
}

export function jsonBody(mediaType = "application/json"): Step {
  return bodyStep((body) => [toJson(body), mediaType]);
}

export function textBody(mediaType: string): Step {
  return bodyStep((body) => [
    typeof body === "object" ? refuse("a string", "body") : String(body),
    mediaType,
  ]);
}

/** For a range such as `image/*`, the type comes from the call's `contentType` or from the `Blob`. */
export function bytesBody(mediaType: string): Step {
  return bodyStep((body, request) => {
    const type = mediaType.includes("*")
      ? (request.options.contentType ?? (body as Blob | null)?.type)
      : mediaType;
    const known =
      type && !type.includes("*") ? type : "application/octet-stream";
    if (body instanceof Blob || typeof body === "string") return [body, known];
    if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) {
      return [new Blob([body as ArrayBuffer]), known];
    }
    if (
      !(body instanceof ReadableStream) &&
      !(Symbol.asyncIterator in Object(body))
    ) {
      refuse("a Blob, bytes or a ReadableStream", "body");
    }
    request.once = true;
    return [body as ReadableStream<Uint8Array>, known];
  });
}

/** The first of `declared` that covers a media type: itself, then `type/*`, then the range of all. */
export function covering(
  declared: object,
  mediaType: string,
): string | undefined {
  const type = mediaType.replace(/;.*/s, "").trim().toLowerCase();
  return [type, type.replace(/\/.*/, "/*"), "*/*"].find((key) =>
    own(declared, key),
  );
}

/** Writes the body as the call's `contentType` asks. The first is the default. */
export function bodyByType(
  choices: Readonly<Record<string, readonly Step[]>>,
): Step {
  return (request) => {
    const types = Object.keys(choices);
    const asked =
      request.options.contentType ?? request.headers.get("content-type");
    const type = asked ? covering(choices, asked) : types[0];
    if (!type) refuse(types.join(" or "), "contentType");
    for (const step of choices[type]!) step(request);
  };
}
