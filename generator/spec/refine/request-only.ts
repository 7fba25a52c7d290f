import type { Api } from "../../model/api.js";
import type { Definition } from "../../model/schema.js";
import { isRequest, usedSchemas } from "../../model/uses.js";
import { reachable } from "../../model/walk.js";

/** Tells the definitions that a program only ever sends: request shapes, and what requests alone refer to. */
export function requestOnlyIn(api: Api): (definition: Definition) => boolean {
  const sent = reachable(usedSchemas(api, isRequest), api.definitions);
  const received = reachable(
    usedSchemas(api, (use) => !isRequest(use)),
    api.definitions,
  );
  return ({ id, inputOf }) =>
    inputOf !== undefined || (sent.has(id) && !received.has(id));
}
