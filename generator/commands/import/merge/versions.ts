import { byText } from "../../../text/words.js";
import { visitObjects, type Fields, type Fragment } from "../fragment.js";
import { orNull } from "../json-schema.js";

const BOUNDS = [
  ["exclusiveMinimum", "minimum"],
  ["exclusiveMaximum", "maximum"],
] as const;

/** Rewrites the keywords of OpenAPI 3.0 that mean nothing, or something else, in 3.1. */
function upgrade(schema: Fields): void {
  for (const [exclusive, bound] of BOUNDS) {
    if (typeof schema[exclusive] !== "boolean") continue;
    if (schema[exclusive] && bound in schema) {
      schema[exclusive] = schema[bound];
      delete schema[bound];
    } else {
      delete schema[exclusive];
    }
  }
  const { nullable, ...rest } = schema;
  delete schema.nullable;
  if (nullable !== true) return;
  for (const key of Object.keys(rest)) delete schema[key];
  Object.assign(schema, orNull(rest));
}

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
