import { essenceOf } from "../wire/headers.js";
import { jsonValue } from "../server/json.js";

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
  const mediaType = essenceOf(contentType ?? "");
  if (mediaType === "multipart/form-data") {
    return message
      .clone()
      .formData()
      .catch(() => content.text());
  }
  if (/[/+]json$/.test(mediaType)) {
    const text = await content.text();
    const value = jsonValue(text);
    return value === undefined ? text : value;
  }
  if (mediaType.endsWith("urlencoded"))
    return new URLSearchParams(await content.text());
  return mediaType.startsWith("text/") ? content.text() : content;
}
