import type { Content } from "../../../model/api.js";
import type { Note } from "./change.js";

/** A parameter such as `version=2` goes into `Content-Type` or `Accept`, and may change what the server does. */
export function compareTypeParameters(
  old: Content,
  now: Content,
  field: string,
  note: Note,
): void {
  const [from, to] = [old, now].map(
    ({ mediaTypeParameters }) => mediaTypeParameters ?? "no parameter",
  );
  if (old.mediaType === now.mediaType && from !== to)
    note("caution", field, `has ${to} in its media type, where it had ${from}`);
}
