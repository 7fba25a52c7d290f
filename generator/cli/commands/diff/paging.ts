import type { Paging } from "../../../plan/paging/paging.js";
import type { Note } from "./change.js";

function listOf({ items }: Paging): string {
  return items.join(".") || "the body";
}

function styleOf(paging: Paging): string {
  return [
    paging.style,
    "parameter" in paging
      ? ` in ${paging.parameter.join(".").replace(/^query\./, "")}`
      : "",
    "next" in paging ? ` from ${paging.next.join(".")}` : "",
    paging.hasMore ? ` while ${paging.hasMore.join(".")}` : "",
  ].join("");
}

export function comparePaging(
  before: Paging | undefined,
  after: Paging | undefined,
  note: Note,
): void {
  if (!before || !after) {
    if (after) note("compatible", "pagination", "was added");
    if (before) note("breaking", "pagination", "was removed");
  } else if (listOf(before) !== listOf(after)) {
    const message = `yields ${listOf(after)}, and no longer ${listOf(before)}`;
    note("breaking", "pagination", message);
  } else if (styleOf(before) !== styleOf(after)) {
    const message = `changed from ${styleOf(before)} to ${styleOf(after)}`;
    note("caution", "pagination", message);
  }
}
