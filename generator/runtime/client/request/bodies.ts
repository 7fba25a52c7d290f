import { isExactNumber } from "../../wire/exact-number.js";
import { refusalOf, refuse } from "../call-error.js";
import type { Content, Draft, Step } from "../operation.js";
import { addHeader } from "./request.js";
import { noteBodySecrets } from "./sent-secrets.js";
import { toJson } from "../../wire/to-json.js";
import { covering } from "../../wire/media-types.js";

/** A body of raw bytes. A stream is sent once, and never retried. */
export type Bytes =
  Blob | ArrayBuffer | ArrayBufferView | ReadableStream<Uint8Array>;

export interface WrittenBody {
  readonly content: Content;
  readonly mediaType: string;
}

/** A step that writes the call's body, if it has one. */
export function bodyStep(
  write: (body: unknown, request: Draft) => WrittenBody,
): Step {
  return (request) => {
    const { body } = request.options;
    const { method } = request.operation;
    if (body === undefined) return;
    if (method === "GET" || method === "HEAD") {
      refuse(`no body, which fetch cannot send with ${method}`, "body");
    }
    try {
      const { content, mediaType } = write(body, request);
      request.body = content;
      noteBodySecrets(request);
      addHeader(request, "content-type", mediaType);
    } catch (cause) {
      throw refusalOf(cause, "body");
    }
  };
}

export function jsonBody(mediaType = "application/json"): Step {
  return bodyStep((body) => ({ content: toJson(body), mediaType }));
}

export function textBody(mediaType: string): Step {
  return bodyStep((body) => {
    if (typeof body === "object" && !isExactNumber(body))
      refuse("a string", "body");
    return { content: String(body), mediaType };
  });
}

/** Writes the body as the call's `contentType` asks. The first is the default. */
export function bodyByType(
  choices: Readonly<Record<string, readonly Step[]>>,
): Step {
  return (request) => {
    const types = Object.keys(choices);
    const asked =
      request.options.contentType ?? request.headers.get("content-type");
    const type = asked ? covering(types, asked) : types[0];
    if (!type) refuse(types.join(" or "), "contentType");
    for (const step of choices[type]!) step(request);
  };
}
