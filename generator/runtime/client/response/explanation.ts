// What a failure says of itself.
import { jsonOf } from "../../wire/json-of.js";
import { own } from "../../wire/members.js";

/** Where APIs put their message, the most telling first. */
const MESSAGE_KEYS = [
  "message",
  "error_description",
  "detail",
  "error",
  "errors",
  "title",
];
const MAX_DEPTH = 3;
const MAX_MESSAGE_LENGTH = 300;

/** Line breaks, control characters and marks of direction, with which a server could forge a line of a log. */
const NOT_PLAIN_TEXT = /[\s\p{Cc}\p{Cf}]+/gu;

function messageIn(json: unknown, depth = 0): string | undefined {
  if (typeof json === "string") return json;
  if (typeof json !== "object" || !json || depth > MAX_DEPTH) return undefined;
  const keys = Array.isArray(json) ? ["0"] : MESSAGE_KEYS;
  return keys.map((key) => messageIn(own(json, key), depth + 1)).find(Boolean);
}

function remarkOf(message = ""): string {
  const line = message
    .slice(0, MAX_MESSAGE_LENGTH)
    .replace(NOT_PLAIN_TEXT, " ")
    .trim();
  const rest = message.length > MAX_MESSAGE_LENGTH ? "..." : "";
  return line && `. It says: ${line}${rest}`;
}

/** The body as JSON, and the server's message as the end of an error's. `text` must be masked already. */
export function explanationOf(
  text: string,
  headers: Headers,
): { json?: unknown; remark: string } {
  const json = jsonOf(text);
  if (json !== undefined) return { json, remark: remarkOf(messageIn(json)) };
  const isPlain = headers.get("content-type")?.startsWith("text/plain");
  return { remark: isPlain ? remarkOf(text) : "" };
}
