import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { reachable } from "../../model/inventory.js";
import { besideUsed } from "../../support/include-used.js";
import type { ReadSettings } from "../../project/options.js";
import { applyDiscriminators } from "./discriminators.js";
import { findFiles } from "./files.js";
import { hoistBodies } from "./hoist.js";
import { implyTypes } from "../idioms/implied-types.js";
import { readIdioms } from "../idioms/index.js";
import { resolveInheritance } from "./inheritance.js";
import { aimMappings } from "./mappings.js";
import { openEnums } from "./open-enums.js";
import { openUnions } from "./open-unions.js";
import { applyNamedScalars } from "../schema/own-scalars.js";
import { splitByAccess } from "./access.js";
import { simplify } from "./simplify.js";
import { usedSchemas, withDefinitions } from "../../model/uses.js";
import { finished, type After } from "./stage.js";
import { findTags } from "./tags.js";
import { limitTypes } from "./wide-types.js";

/** Where only some operations are wanted, so are only the schemas that they use. */
function dropUnused(
  api: After<"idioms">,
  { include, exclude }: ReadSettings,
): After<"selection"> {
  if (besideUsed(include) || (!include && !exclude)) return finished(api);
  const used = reachable(usedSchemas(api), api.definitions);
  return finished(
    withDefinitions(
      api,
      [...used].map((id) => api.definitions.get(id)!),
    ),
  );
}

/** Takes schemas from how they are written to how outputs want them. */
export function refine(
  lowered: Api,
  settings: ReadSettings,
  report: Report,
): After<"hoisting"> {
  const acyclic = resolveInheritance(
    aimMappings(applyNamedScalars(lowered, settings)),
    report,
  );
  const discriminated = applyDiscriminators(
    implyTypes(acyclic, report),
    report,
  );
  const simplified = simplify(
    dropUnused(readIdioms(discriminated, report), settings),
    report,
  );
  const tagged = findTags(splitByAccess(findFiles(simplified)));
  const opened = openUnions(openEnums(tagged, settings), settings);
  return hoistBodies(limitTypes(opened, report));
}
