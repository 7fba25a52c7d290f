import { isDeepStrictEqual } from "node:util";
import { quoted } from "../../support/diagnostics/printable.js";
import type { TextFault } from "./parsed.js";

/** The fields whose members an author names, so that `example` may be a property there. */
const NAME_MAPS =
  /^(properties|patternProperties|schemas|definitions|\$defs|parameters|responses|requestBodies|headers|securitySchemes|securityDefinitions|security|webhooks|callbacks|pathItems)$/;

/** The fields that hold no operation, parameter, schema or security. */
const ASIDES =
  /^(x-(?!webhooks$).*|info|tags|servers|externalDocs|examples?|default|links|xml)$/;

/** A parameter whose dash is forgotten repeats the `name` of the one before it. */
const TELLING_SCALARS = /^(\$ref|type|name|in)$/;

function isNeeded(path: readonly string[], value: unknown): boolean {
  let isName = false;
  for (const step of path.slice(0, -1)) {
    if (!isName && ASIDES.test(step)) return false;
    isName = !isName && NAME_MAPS.test(step);
  }
  const key = path.at(-1)!;
  if (value === null || (!isName && ASIDES.test(key))) return false;
  return isName || typeof value === "object" || TELLING_SCALARS.test(key);
}

/** `path` ends with the key that is given twice. */
export function duplicateKey(
  path: readonly string[],
  earlier: unknown,
  later: unknown,
  offset: number,
): TextFault {
  const loses = isNeeded(path, earlier) && !isDeepStrictEqual(earlier, later);
  return {
    code: "duplicate-key",
    message: `The key ${quoted(path.at(-1)!)} is given twice, ${loses ? "so its earlier value is lost" : "and only this last value is read"}.`,
    mend: `Remove or rename one of them.${loses ? " To keep this last value in a spec that is not yours, update it in an overlay." : ""}`,
    offset,
    lost: loses ? path : undefined,
  };
}
