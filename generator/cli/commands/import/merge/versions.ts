import { byText } from "../../../../support/words.js";
import { visitObjects, type Fragment } from "../fragment.js";
import { upgrade } from "../json-schema.js";

/** Brings all fragments to the latest version of OpenAPI among them, and gives that version. */
export function alignVersions(fragments: readonly Fragment[]): string {
  const versionOf = ({ document }: Fragment): string =>
    `3.${/^v?3\.(\d)/.exec(String(document.openapi))?.[1] ?? 0}`;
  const latest = fragments.map(versionOf).sort(byText).at(-1);
  if (latest === "3.0") return "3.0.3";
  for (const fragment of fragments) {
    if (versionOf(fragment) === "3.0") visitObjects(fragment.document, upgrade);
  }
  return `${latest}.0`;
}
