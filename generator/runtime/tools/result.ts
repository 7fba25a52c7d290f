// Turns a success into MCP content. The body is passed on as it came, so drift cannot fail it and no digit is lost.
import { release } from "../client/transport/exchange.js";
import { decoderOf } from "../wire/charset.js";
import { essenceOf } from "../wire/headers.js";
import type { Answer } from "../client/operation.js";
import { secretsOf } from "../client/request/sent-secrets.js";
import { maskBody } from "../client/secrets.js";
import { startTimer, unlessAborted } from "../client/transport/timers.js";
import { toBase64 } from "./base64.js";
import { checkForDrift } from "./drift.js";
import type { ToolContent } from "./types.js";
import { isStreamType, isTextType } from "../wire/media-types.js";

/** A model refuses the whole conversation for an image of any other type. */
const MEDIA = /^(?:image\/(?:png|jpe?g|gif|webp)$|audio\/)/;

const LINE_FEED = 0x0a;

/** What decoding gives for bytes that are no text. */
const SIGNS_OF_BINARY = ["\0", "\uFFFD"];

/** The most that one UTF-16 code unit takes in UTF-8. */
const MAX_BYTES_PER_UNIT = 3;

/** MCP clients give up after a minute, and what a stream has brought would then be lost. */
const DEFAULT_READING_MS = 30_000;

const ASK_FOR_LESS = "Ask for less: a filter, or a smaller page.";

export interface Limits {
  readonly maxResultBytes: number;
  readonly maxMediaBytes: number;
}

export interface Reading {
  readonly content: ToolContent[];
  /** The body, where it is text and came whole. */
  readonly whole?: string;
}

interface Collected {
  readonly bytes: Uint8Array;
  /** Why there is not all of the body. */
  readonly stop: "size" | "time" | "network" | undefined;
}

export function textContent(text: string): ToolContent {
  return { type: "text", text };
}

function isBinary(decoded: string): boolean {
  return SIGNS_OF_BINARY.some((sign) => decoded.includes(sign));
}

function timeoutOf({ request }: Answer): number {
  return request.client.timeoutMs ?? DEFAULT_READING_MS;
}

/** Reads until the body ends, passes `limit` or takes too long, and then lets go of the connection. */
async function collect(answer: Answer, limit: number): Promise<Collected> {
  const { body, request } = answer;
  const chunks: Uint8Array[] = [];
  const deadline = startTimer(timeoutOf(answer));
  const readAll = async (): Promise<Collected["stop"]> => {
    for (let size = 0; size <= limit;) {
      const chunk = await body.read();
      if (!chunk) return undefined;
      chunks.push(chunk);
      size += chunk.length;
    }
    return "size";
  };
  const ends = [
    readAll().catch(() => "network" as const),
    deadline.elapsed.then(() => "time" as const),
  ];
  try {
    const stop = await unlessAborted(
      Promise.race(ends),
      request.options.signal,
    );
    const buffer = await new Blob(chunks as never[]).arrayBuffer();
    return { bytes: new Uint8Array(buffer), stop };
  } finally {
    deadline.cancel();
    release(request);
  }
}

/** The beginning of a text that fits in so many bytes of UTF-8. No character is split. */
export function within(text: string, maxBytes: number): string {
  if (text.length * MAX_BYTES_PER_UNIT <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  return text.slice(0, read);
}

function decode({ bytes, stop }: Collected, contentType: string): string {
  // Part of a character is held back where more was to come.
  const options = { stream: stop !== undefined };
  return decoderOf(contentType).decode(bytes, options);
}

/** A text that breaks off may end in the first part of a secret, which masking would miss. */
function withoutOpenSecret(text: string, secrets: readonly string[]): string {
  const forms = secrets.flatMap((one) => [one, encodeURIComponent(one)]);
  const longest = Math.max(0, ...forms.map(({ length }) => length));
  for (let length = Math.min(longest, text.length); length > 0; length--) {
    const end = text.slice(-length);
    if (forms.some((form) => form.startsWith(end)))
      return text.slice(0, -length);
  }
  return text;
}

function reasonOf(
  stop: NonNullable<Collected["stop"]>,
  maxBytes: number,
  answer: Answer,
): string {
  if (stop === "size") return `it is longer than ${maxBytes} bytes`;
  if (stop === "time") return `it had not ended after ${timeoutOf(answer)} ms`;
  return "the connection broke off";
}

function textReading(
  text: string,
  stop: Collected["stop"],
  type: string,
  maxResultBytes: number,
  answer: Answer,
): Reading {
  const secrets = secretsOf(answer.request);
  const masked = maskBody(text, secrets);
  const kept = within(masked, maxResultBytes);
  const cause = kept === masked ? stop : "size";
  if (!cause) return { content: [textContent(masked)], whole: masked };
  // Half an item of a stream is of no use, unless it is all that there is.
  const end = isStreamType(type) ? kept.lastIndexOf("\n") + 1 : 0;
  const shown = withoutOpenSecret(end > 0 ? kept.slice(0, end) : kept, secrets);
  const note = [
    `The call succeeded. Its result is cut here, since ${reasonOf(cause, maxResultBytes, answer)}.`,
    ...(cause === "size" ? [ASK_FOR_LESS] : []),
  ].join(" ");
  return { content: [shown, note].filter(Boolean).map(textContent) };
}

export async function readSuccess(
  answer: Answer,
  limits: Limits,
): Promise<Reading> {
  const contentType = answer.headers.get("content-type") ?? "";
  const type = essenceOf(contentType);
  const media = MEDIA.test(type) && (type.split("/")[0] as "image" | "audio");
  const maxBytes = media ? limits.maxMediaBytes : limits.maxResultBytes;
  const collected = await collect(answer, maxBytes);
  const { bytes, stop } = collected;
  if (!stop) await checkForDrift(answer, bytes);
  else if (isStreamType(type)) {
    const wholeLines = bytes.subarray(0, bytes.lastIndexOf(LINE_FEED) + 1);
    await checkForDrift(answer, wholeLines);
  }
  const notice = (rest: string): Reading => ({
    content: [
      textContent(`The call succeeded with status ${answer.status}${rest}.`),
    ],
  });
  if (bytes.length === 0 && !stop) return notice(" and no body");
  if (!media) {
    const text = decode(collected, contentType);
    const isText = isTextType(type) || !isBinary(text);
    if (isText) return textReading(text, stop, type, maxBytes, answer);
  }
  const mimeType =
    type.replace("image/jpg", "image/jpeg") || "application/octet-stream";
  if (stop) {
    const reason = reasonOf(stop, maxBytes, answer);
    return notice(`. Its ${mimeType} is left out, since ${reason}`);
  }
  const data = toBase64(bytes);
  const resource = { uri: "attachment:result", blob: data, mimeType };
  return {
    content: [
      media ? { type: media, data, mimeType } : { type: "resource", resource },
    ],
  };
}
