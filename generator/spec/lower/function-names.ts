import { Allotter } from "../../plan/names/allotter.js";
import { allotBaseNames } from "../../plan/names/base-names.js";
import { Naming } from "../../plan/names/naming.js";
import { ALWAYS_EXPORTED } from "../../plan/names/wishes.js";
import { apartFrom, type Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";
import { lowerOperation } from "./operations.js";
import { Security } from "./security.js";

/** The name that each function has in a client of the whole spec. No fault is reported, since most may be left out. */
export function functionNamesOf(
  calls: readonly Endpoint[],
  context: Context,
): Map<Endpoint, string> {
  const apart = apartFrom(context);
  const { spec, schemas, report } = apart;
  // No name depends on a scheme or a server.
  const security = new Security(spec.root.get(""), apart);
  const operations = calls.map((call) =>
    lowerOperation(call, [], security, apart),
  );
  const names = allotBaseNames(
    { operations, definitions: new Map() },
    new Naming(schemas.settings, spec.root, report),
    new Allotter(ALWAYS_EXPORTED),
    report,
  );
  return new Map(
    calls.map((call, index) => [call, names.get(operations[index]!)!]),
  );
}
