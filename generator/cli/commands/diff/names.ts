// The exported names, in every entry file that the settings turn on.
import type { Subject } from "../../../plan/names/entries.js";
import type { Note } from "./change.js";
import type { Ledger } from "./ledger.js";
import type { Versions } from "./versions.js";
import { PLACE, siteAt } from "./sites.js";

/** Their loss is reported as that of the paging. */
const ITERATORS: readonly string[] = ["items", "pages"];

/** Notes the exports that an operation or a definition loses, though it keeps its own name. */
export function compareNames(
  [old, now]: readonly [Subject, Subject],
  { before, after }: Versions,
  note: Note,
): void {
  const compare = (from?: string, to?: string, entry?: string): void => {
    if (from === undefined || from === to) return;
    const fate = to === undefined ? "removed" : `renamed to ${to}`;
    const place = entry ? ` in ${entry}.ts` : "";
    const site = siteAt("name", PLACE.export(entry ?? "index", from));
    note("breaking", "", `has its export ${from}${place} ${fate}`, site);
  };
  const names = new Map(Object.entries(now.names));
  for (const [role, name] of Object.entries(old.names)) {
    const successor = names.get(role);
    if (successor || !ITERATORS.includes(role)) compare(name, successor);
  }
  for (const [entry, oldNames] of before.entries) {
    const newNames = after.entries.get(entry);
    if (!newNames) continue;
    for (const [family, name] of oldNames.of(old)) {
      const successor = newNames.of(now).get(family);
      if (successor || !newNames.fixed.has(name))
        compare(name, successor, entry);
    }
  }
}

/** Notes the entry files that come or go, and the fixed names that they lose. */
export function compareEntries(ledger: Ledger): void {
  const { before, after } = ledger.versions;
  for (const entry of new Set([
    ...before.entries.keys(),
    ...after.entries.keys(),
  ])) {
    const note = ledger.noteFor({ kind: "file", name: `${entry}.ts` });
    const [old, now] = [before, after].map(({ entries }) => entries.get(entry));
    if (!old || !now) {
      if (old)
        note(
          "breaking",
          "",
          "was removed",
          siteAt("name", PLACE.export(entry)),
        );
      if (now) note("compatible", "", "was added");
      continue;
    }
    for (const name of old.fixed) {
      if (now.has(name)) continue;
      const isTaken = entry === "index" && after.clientNames.has(name);
      const fate = isTaken ? "now names a part of the API" : "was removed";
      note("breaking", name, fate, siteAt("name", PLACE.export(entry, name)));
    }
  }
}
