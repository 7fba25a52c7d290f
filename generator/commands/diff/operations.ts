import type { Operation, Parameter } from "../../model/api.js";
import { compareSecurity, compareServers } from "./access.js";
import type { Note } from "./change.js";
import type { Ledger } from "./ledger.js";
import { pairBy, type Pairing } from "./pairing.js";
import { compareBodies, compareParameters } from "./requests.js";
import { compareResponses } from "./responses.js";
import { canonical, type Version } from "./versions.js";

function routeOf({ method, path }: Operation): string {
  return `${method} ${path}`;
}

/** The parameters that the spec writes once for several operations. */
function sharedParameters({ api }: Version): Parameter[] {
  const placeOf = ({ at }: Parameter): string => `${at.url}#${at.pointer}`;
  const all = api.operations.flatMap(({ parameters }) => parameters);
  const counts = new Map<string, number>();
  for (const place of all.map(placeOf)) {
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  return all.filter((parameter) => counts.get(placeOf(parameter))! > 1);
}

function comparePagination(
  [{ pagination: before }, { pagination: after }]: readonly [
    Operation,
    Operation,
  ],
  note: Note,
): void {
  if (canonical(before) === canonical(after)) return;
  if (!before) note("compatible", "pagination", "was added");
  else if (!after) note("breaking", "pagination", "was removed");
  else if (canonical(before.items) !== canonical(after.items)) {
    const [from, to] = [before, after].map(
      ({ items }) => items.join(".") || "the body",
    );
    note("breaking", "pagination", `yields ${to}, and no longer ${from}`);
  } else {
    const [from, to] = [before, after].map((rule) =>
      [
        rule.style,
        "parameter" in rule ? ` in ${rule.parameter}` : "",
        "next" in rule ? ` from ${rule.next.join(".")}` : "",
      ].join(""),
    );
    note("caution", "pagination", `changed from ${from} to ${to}`);
  }
}

function compareOperation(
  pair: readonly [Operation, Operation],
  shared: ReadonlySet<Parameter>,
  ledger: Ledger,
): void {
  const [old, now] = pair;
  const { before, after } = ledger.versions;
  const [oldNames, names] = [
    before.names.operation(old),
    after.names.operation(now),
  ];
  const name = names.call;
  const note = ledger.noteFor({ kind: "function", name: oldNames.call }, name);
  if (oldNames.call !== name) note("breaking", "", `was renamed to ${name}`);
  else {
    for (const role of ["options", "error", "items"] as const) {
      const [from, to] = [oldNames[role], names[role]];
      if (from && to && from !== to) {
        note("breaking", "", `has its export ${from} renamed to ${to}`);
      }
    }
  }
  if (routeOf(old) !== routeOf(now)) {
    note("caution", "", `moved from ${routeOf(old)} to ${routeOf(now)}`);
  }
  if (old.deprecated !== now.deprecated) {
    const when = now.deprecated ? "now" : "no longer";
    note("compatible", "", `is ${when} deprecated`);
  }
  comparePagination(pair, note);
  compareParameters(pair, name, shared, ledger);
  compareBodies(pair, name, ledger);
  compareResponses(pair, name, ledger);
  compareSecurity(pair, name, ledger);
  if (old.servers.length + now.servers.length > 0) {
    compareServers(
      old.servers.length > 0 ? old.servers : before.api.servers,
      now.servers.length > 0 ? now.servers : after.api.servers,
      ledger,
      name,
    );
  }
}

export function compareOperations(ledger: Ledger): Pairing<Operation> {
  const { versions } = ledger;
  const { before, after } = versions;
  const { pairs, removed, added } = pairBy(
    before.api.operations,
    after.api.operations,
    (operation, side) => versions[side].names.operation(operation).call,
    (operation) => routeOf(operation).replace(/\{[^}]*\}/g, "{}"),
  );
  const noteFor = (operation: Operation, { names }: Version): Note => {
    const name = names.operation(operation).call;
    return ledger.noteFor({ kind: "function", name }, name);
  };
  for (const operation of removed) {
    const message = `was removed (${routeOf(operation)})`;
    noteFor(operation, before)("breaking", "", message);
  }
  for (const operation of added) {
    const message = `was added (${routeOf(operation)})`;
    noteFor(operation, after)("compatible", "", message);
  }
  const shared = new Set([before, after].flatMap(sharedParameters));
  for (const pair of pairs) compareOperation(pair, shared, ledger);
  return { pairs, removed, added };
}
