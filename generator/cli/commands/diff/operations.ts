import type { Parameter } from "../../../model/api.js";
import { routeOf } from "../../../model/operation-words.js";
import { compareSecurity, compareServers } from "./access.js";
import { deprecation, NARROWED, type Note } from "./change.js";
import { compareHeaders } from "./headers.js";
import type { Ledger } from "./ledger.js";
import { pairBy, type Pairing } from "./pairing.js";
import { compareBodies, compareParameters } from "./requests.js";
import { compareResponses } from "./responses.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { compareNames } from "./names.js";
import { comparePaging } from "./paging.js";
import { PLACE, siteAt } from "./sites.js";
import { fillTemplate } from "../../../runtime/wire/templates.js";

/** The parameters that the spec writes once for several operations. */
function sharedParameters({ api }: Plan): Parameter[] {
  const placeOf = ({ at }: Parameter): string => `${at.url}#${at.pointer}`;
  const all = api.operations.flatMap(({ parameters }) => parameters);
  const counts = new Map<string, number>();
  for (const place of all.map(placeOf)) {
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  return all.filter((parameter) => counts.get(placeOf(parameter))! > 1);
}

function compareOperation(
  pair: readonly [OperationPlan, OperationPlan],
  shared: ReadonlySet<Parameter>,
  ledger: Ledger,
): void {
  const [old, now] = pair;
  const { before, after } = ledger.versions;
  const name = now.names.call;
  const subject = { kind: "function", name: old.names.call } as const;
  const place = PLACE.operation(old);
  const note = ledger.noteFor(subject, name, siteAt("call", place));
  if (old.names.call !== name)
    note("breaking", "", `was renamed to ${name}`, siteAt("name", place));
  else compareNames(pair, ledger.versions, note);
  if (routeOf(old) !== routeOf(now)) {
    note("caution", "", `moved from ${routeOf(old)} to ${routeOf(now)}`);
  }
  if (old.deprecated !== now.deprecated) {
    const [verdict, message] = deprecation(now.deprecated);
    note(verdict, "", message);
  }
  const iterators = siteAt("name", PLACE.operation(old, "pagination"));
  comparePaging(
    old.paging,
    now.paging,
    ledger.noteFor(subject, name, iterators),
  );
  compareParameters(pair, name, shared, ledger);
  compareBodies(pair, name, ledger);
  compareResponses(pair, name, ledger);
  compareHeaders(pair, name, ledger);
  compareSecurity(pair, name, ledger);
  if (old.servers.length + now.servers.length > 0) {
    compareServers(
      old.servers.length > 0 ? old.servers : before.api.servers,
      now.servers.length > 0 ? now.servers : after.api.servers,
      ledger,
      [old, name],
    );
  }
}

export function pairOperations(
  before: Plan,
  after: Plan,
): Pairing<OperationPlan> {
  return pairBy(
    before.operations,
    after.operations,
    ({ names }) => names.call,
    (operation) => fillTemplate(routeOf(operation), () => "{}"),
  );
}

export function compareOperations(ledger: Ledger): Pairing<OperationPlan> {
  const { before, after } = ledger.versions;
  const { pairs, removed, added } = pairOperations(before, after);
  const noteFor = ({ names: { call } }: OperationPlan): Note =>
    ledger.noteFor({ kind: "function", name: call }, call);
  for (const operation of removed) {
    const message = `was removed (${routeOf(operation)})`;
    noteFor(operation)(
      "breaking",
      "",
      message,
      siteAt("name", PLACE.operation(operation)),
    );
  }
  for (const operation of added) {
    const message = `was added (${routeOf(operation)})`;
    noteFor(operation)("compatible", "", message, {
      ...siteAt("addition", PLACE.handlers),
      added: operation.names.call,
      impact: NARROWED,
    });
  }
  const shared = new Set([before, after].flatMap(sharedParameters));
  for (const pair of pairs) compareOperation(pair, shared, ledger);
  return { pairs, removed, added };
}
