import type { Report } from "../../diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { reachable } from "../../model/walk.js";
import type { ReadSettings } from "../../options.js";
import { breakCycles } from "./cycles.js";
import { applyDiscriminators } from "./discriminators.js";
import { findFiles } from "./files.js";
import { hoistBodies } from "./hoist.js";
import { implyTypes } from "./implied-types.js";
import { resolveInheritance } from "./inheritance.js";
import { aimMappings } from "./mappings.js";
import { openEnums } from "./open-enums.js";
import { splitByAccess } from "./access.js";
import { simplify } from "./simplify.js";
import { usedSchemas, withDefinitions } from "../../model/uses.js";
import { findTags } from "./tags.js";

function dropUnused(api: Api): Api {
  const used = reachable(usedSchemas(api), api.definitions);
  return withDefinitions(
    api,
    [...used].map((id) => api.definitions.get(id)!),
  );
}

/** Takes schemas from how they are written to how emitters want them. Each step needs the ones before it. */
export function refine(
  lowered: Api,
  settings: ReadSettings,
  report: Report,
): Api {
  let api = resolveInheritance(aimMappings(lowered), (separated) =>
    breakCycles(separated, report),
  );
  api = implyTypes(api, report);
  api = applyDiscriminators(api, report);
  if (settings.include ?? settings.exclude) api = dropUnused(api);
  api = simplify(api, report);
  api = findFiles(api);
  api = splitByAccess(api);
  api = findTags(api);
  if (settings.enums === "open") api = openEnums(api);
  return hoistBodies(api);
}
