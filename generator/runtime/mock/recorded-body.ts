import { jsonValue } from "../server/json.js";
import { mediaKindOf } from "../wire/media-types.js";

/**
 * A body as its media type says to read it, with no schema applied; its text where that fails. The message itself
 * stays unread.
 */
export async function recordedBody(
  message: Request | Response,
): Promise<unknown> {
  if (message.body === null) return undefined;
  const content = await message.clone().blob();
  const contentType = message.headers.get("content-type");
  // In Firefox a request has no `body` at all, so only its content and its type show whether one was sent.
  if (message.body === undefined && content.size === 0 && !contentType)
    return undefined;
  const kind = mediaKindOf(contentType ?? "");
  if (kind === "multipart") {
    return message
      .clone()
      .formData()
      .catch(() => content.text());
  }
  if (kind === "json") {
    const text = await content.text();
    const value = jsonValue(text);
    return value === undefined ? text : value;
  }
  if (kind === "form") return new URLSearchParams(await content.text());
  return kind === "bytes" ? content : content.text();
}
