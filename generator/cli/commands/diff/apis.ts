import { byText } from "../../../support/words.js";
import { compareSchemes, compareServers } from "./access.js";
import { VERDICTS, type Change } from "./change.js";
import { compareExports, comparePayloads } from "./exports.js";
import { Ledger, type Evidence } from "./ledger.js";
import { compareOperations } from "./operations.js";
import { Versions } from "./versions.js";
import type { Plan } from "../../../plan/plan.js";
import { compareEntries } from "./names.js";

/** What the step from one version to another does to code that uses the client, the worst first. */
export function diffApis(before: Plan, after: Plan): Change[] {
  return [...traceChanges(before, after).keys()];
}

/** As `diffApis`, with where each change lies. */
export function traceChanges(before: Plan, after: Plan): Map<Change, Evidence> {
  const ledger = new Ledger(new Versions(before, after));
  compareServers(before.api.servers, after.api.servers, ledger);
  compareSchemes(ledger);
  const operations = compareOperations(ledger);
  compareEntries(ledger);
  comparePayloads(ledger);
  ledger.chargeDefinitions();
  compareExports(operations, ledger);
  return new Map(
    ledger
      .changes()
      .sort(
        ([a], [b]) =>
          VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
          byText(a.kind, b.kind) ||
          byText(a.name, b.name) ||
          byText(a.field, b.field) ||
          byText(a.message, b.message),
      ),
  );
}
