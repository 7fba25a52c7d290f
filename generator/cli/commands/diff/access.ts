// Where a client sends its calls, and with which credentials.
import { quote } from "../../../kit/text/literals.js";
import type { Operation, SecurityScheme, Server } from "../../../model/api.js";
import type { Note, Verdict } from "./change.js";
import type { Ledger } from "./ledger.js";
import { pairBy, pairByName } from "./pairing.js";
import type { OperationPlan } from "../../../plan/plan.js";
import { PLACE, siteAt } from "./sites.js";

function compareVariables(before: Server, after: Server, note: Note): void {
  const { pairs, removed, added } = pairByName(
    before.variables,
    after.variables,
  );
  for (const { name } of removed) note("breaking", name, "was removed");
  for (const { name } of added) note("compatible", name, "was added");
  for (const [old, { name, values, default: fallback }] of pairs) {
    if (old.default !== fallback) {
      const [from, to] = [old.default, fallback].map(quote);
      note("caution", name, `default changed from ${from} to ${to}`);
    }
    if (!values) {
      if (old.values) note("compatible", name, "may now be any string");
    } else if (!old.values) {
      note("breaking", name, "is now limited to listed values");
    } else {
      const choices = pairBy(old.values, values, (value) => value);
      for (const value of choices.removed) {
        note("breaking", name, `can no longer be ${quote(value)}`);
      }
      for (const value of choices.added) {
        note("compatible", name, `may now be ${quote(value)}`);
      }
    }
  }
}

/** Compares the API's servers, or with `operation`, those that override them. */
export function compareServers(
  before: readonly Server[],
  after: readonly Server[],
  ledger: Ledger,
  operation?: readonly [old: OperationPlan, name: string],
): void {
  const noteFor = ({ name }: Server, used = name): Note =>
    ledger.noteFor(
      { kind: "server", name },
      operation?.[1],
      siteAt(
        "call",
        PLACE.server(used),
        ...(operation ? [PLACE.operation(operation[0])] : []),
      ),
    );
  const { pairs, removed, added } = pairBy(
    before,
    after,
    ({ name }) => name,
    ({ url }) => url,
  );
  // The `server` option takes the names in every list.
  const lossOf = ({ name }: Server): Verdict =>
    ledger.versions.after.allServers.some((other) => other.name === name)
      ? "caution"
      : "breaking";
  for (const old of removed) noteFor(old)(lossOf(old), "", "was removed");
  for (const server of added)
    noteFor(server)("compatible", "", "was added", siteAt("addition"));
  for (const [old, server] of pairs) {
    const note = noteFor(old);
    if (old.name !== server.name) {
      note(lossOf(old), "", `was renamed to ${server.name}`);
    }
    if (old.url !== server.url) {
      note("caution", "", `moved from ${old.url} to ${server.url}`);
    }
    compareVariables(old, server, note);
  }
  const [first] = after;
  const successor = pairs.find(([old]) => old === before[0])?.[1];
  if (before[0] && first && first !== successor) {
    noteFor(first, before[0].name)(
      "caution",
      "",
      `is now the default, at ${first.url}`,
    );
  }
}

function describeScheme(scheme: SecurityScheme): string {
  if (scheme.kind === "basic") return "a user name and password";
  if (scheme.kind === "token") return `a ${scheme.prefix} token`;
  const { parameter } = scheme;
  const name = scheme.in === "header" ? parameter.toLowerCase() : parameter;
  return `a key in the ${scheme.in} ${quote(name)}`;
}

export function compareSchemes(ledger: Ledger): void {
  const { before, after } = ledger.versions;
  const noteFor = ({ name }: SecurityScheme): Note =>
    ledger.noteFor(
      { kind: "authentication", name },
      undefined,
      siteAt("existence", PLACE.scheme(name)),
    );
  const { pairs, removed, added } = pairByName(
    before.api.securitySchemes,
    after.api.securitySchemes,
  );
  for (const scheme of removed) noteFor(scheme)("breaking", "", "was removed");
  for (const scheme of added) noteFor(scheme)("compatible", "", "was added");
  for (const [old, scheme] of pairs) {
    const [from, to] = [old, scheme].map(describeScheme);
    if (from !== to) {
      noteFor(scheme)("breaking", "", `changed from ${from} to ${to}`);
    }
  }
}

/** For an operation whose schemes stay. A token that was enough must still be. */
function compareScopes(
  pair: readonly [Operation, Operation],
  note: Note,
): void {
  const [before = [], after = []] = pair.map(({ scopes }) =>
    scopes.map((requirement) =>
      [...requirement].flatMap(([scheme, names]) => [
        scheme,
        ...names.map((name) => `${scheme} ${name}`),
      ]),
    ),
  );
  const [from, to] = pair.map(
    ({ scopes }) =>
      scopes
        .map(
          (requirement) =>
            [...requirement.values()].flat().map(quote).sort().join(" and ") ||
            "none",
        )
        .sort()
        .join(" or ") || "none",
  );
  if (from === to) return;
  const stillEnough = before.every((held) =>
    after.some((needed) => needed.every((grant) => held.includes(grant))),
  );
  note(
    stillEnough ? "compatible" : "breaking",
    "scopes",
    `changed from ${from} to ${to}`,
  );
}

export function compareSecurity(
  pair: readonly [OperationPlan, OperationPlan],
  operation: string,
  ledger: Ledger,
): void {
  const [before = [], after = []] = pair.map(({ security }) =>
    (security.length === 0 ? [[]] : security)
      .map((names) => names.toSorted().join(" and ") || "none")
      .sort(),
  );
  const [from, to] = [before, after].map((ways) => ways.join(" or "));
  const note = ledger.noteFor(
    { kind: "authentication", name: "auth" },
    operation,
    siteAt("call", PLACE.operation(pair[0])),
  );
  if (from === to) return compareScopes(pair, note);
  // A credential that an operation stops asking for is no longer sent, so even a looser rule breaks.
  const isOnlyAdded = before.every((way) => after.includes(way));
  note(
    isOnlyAdded ? "compatible" : "breaking",
    "",
    `changed from ${from} to ${to}`,
  );
}
