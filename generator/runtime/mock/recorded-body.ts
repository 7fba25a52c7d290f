import type { BodyBytes } from "../server/request/body-bytes.js";
import { decompressed } from "../server/request/compression.js";
import { fileOfPart } from "../server/request/forms.js";
import { jsonValue } from "../server/request/json.js";
import { splitMultipart } from "../server/request/multipart.js";
import { exactText } from "../server/request/strictness.js";
import { charsetIn } from "../wire/header-values.js";
import { mediaKindOf } from "../wire/media-types.js";

/** A part is a file where it has a file's name, or is no text. */
function recordedForm(
  bytes: BodyBytes,
  contentType: string,
): FormData | undefined {
  const parts = splitMultipart(bytes, contentType, Infinity);
  if (!parts) return undefined;
  const form = new FormData();
  for (const part of parts) {
    const text =
      part.fileName === undefined
        ? exactText(part.bytes, charsetIn(part.contentType ?? ""))
        : undefined;
    form.append(part.name, text ?? fileOfPart(part));
  }
  return form;
}

/**
 * A body as its headers say to read it, with no schema applied; its text where that fails. The message itself
 * stays unread.
 */
export async function recordedBody(
  message: Request | Response,
  maxBytes = Infinity,
): Promise<unknown> {
  if (message.body === null) return undefined;
  const sent = new Uint8Array(await message.clone().arrayBuffer());
  const type = message.headers.get("content-type") ?? "";
  // In Firefox a request has no `body` at all, so only its content and its type show whether one was sent.
  if (message.body === undefined && sent.length === 0 && !type)
    return undefined;
  const coding = message.headers.get("content-encoding");
  const bytes = await decompressed(sent, coding, maxBytes).catch(() => sent);
  const kind = mediaKindOf(type);
  if (kind === "bytes") return new Blob([bytes], { type });
  const text =
    exactText(bytes, charsetIn(type)) ?? new TextDecoder().decode(bytes);
  if (kind === "multipart") return recordedForm(bytes, type) ?? text;
  if (kind === "form") return new URLSearchParams(text);
  const value = kind === "json" ? jsonValue(text) : undefined;
  return value === undefined ? text : value;
}
