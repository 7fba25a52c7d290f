// From the names that code imports to the parts of the API that they stand for.
import { identityOf } from "../../model/operation-words.js";
import type { Selection } from "../../plan/narrow.js";
import type { Span, Subject } from "../../plan/names/entries.js";
import type { Plan } from "../../plan/plan.js";
import { CODES } from "../../support/diagnostics/codes.js";
import type { Code, Diagnostic } from "../../support/diagnostics/diagnostic.js";
import { nearestFew } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { membersUsed } from "./members.js";
import type { Import, Position, Usage } from "./usage.js";

/** What an export stands for. One such as `createClient` stands for no part. */
type Meaning = Subject | Span | undefined;

/** The modules behind `index.ts`, which code may also import one by one. */
const BEHIND_INDEX =
  /^(?:client|schemas|(?:operations|types|validators)(?:\/.+)?)$/;

function exportsOf(entry: string, plan: Plan): Map<string, Meaning> {
  const names = plan.entries.get(entry)!;
  const isIndex = entry === "index";
  const meanings = new Map<string, Meaning>();
  for (const name of [...names.fixed, ...(isIndex ? plan.clientNames : [])])
    meanings.set(name, names.spans.get(name));
  for (const subject of [...plan.operations, ...plan.definitions]) {
    const own = isIndex ? Object.values(subject.names) : [];
    for (const name of [...own, ...names.of(subject).values()])
      if (name !== undefined) meanings.set(name, subject);
  }
  return meanings;
}

function entryOf(module: string, { entries }: Plan): string {
  if (entries.has(module) && !BEHIND_INDEX.test(module)) return module;
  return BEHIND_INDEX.test(module) ? "index" : module.split("/")[0]!;
}

/** The operations whose methods are read from the object that an import gives. */
function heldBy(
  { name, reads }: Import,
  entries: readonly string[],
  plan: Plan,
): Subject[] {
  return entries
    .flatMap((entry) => plan.entries.get(entry) ?? [])
    .flatMap(({ holders, members }) =>
      holders
        .filter(({ names }) => names.includes(name!))
        .flatMap((holder) => membersUsed(holder, members, new Set(reads))),
    );
}

function diagnosticAt(
  { file, line, column }: Position,
  code: Code,
  message: string,
  mend: string,
): Diagnostic {
  return {
    severity: CODES[code].severity,
    code,
    message,
    mend,
    file,
    line,
    column,
  };
}

/** The parts that the imports and the other entries of `include` ask for. */
export function selectUsed(
  plan: Plan,
  { imports, unfollowed, tsconfig }: Usage,
): { selection: Selection; diagnostics: Diagnostic[] } {
  const exports = new Map(
    [...plan.entries.keys()].map((entry) => [entry, exportsOf(entry, plan)]),
  );
  const wanted = new Set<Meaning>();
  const diagnostics = unfollowed.map((position) =>
    diagnosticAt(
      position,
      "computed-import",
      "This import is computed, so the client keeps nothing for it.",
      "If it can be of the client, write its path out, or list what it needs in `include`.",
    ),
  );
  let isWhole = false;

  for (const one of imports) {
    const { name, mayBeOthers } = one;
    const report = (code: Code, message: string, mend: string): void =>
      void diagnostics.push(diagnosticAt(one, code, message, mend));
    const entries = one.modules.map((module) => entryOf(module, plan));
    const files = one.modules.map((module) => `${module}.ts`).join(" or ");
    const scopes = entries.flatMap((entry) => exports.get(entry) ?? []);
    if (entries.includes("runtime")) continue;
    if (scopes.length === 0 && plan.settings.plugins?.length) {
      isWhole = true;
      report(
        "whole-import",
        `Only a plugin knows what ${files} needs, so the client keeps everything.`,
        'Choose the operations with `include` in place of "used".',
      );
    } else if (scopes.length === 0) {
      report(
        "unknown-import",
        `The client has no ${files}.`,
        "Turn on the option that emits it, or import from index.ts.",
      );
    } else if (name === undefined) {
      isWhole = true;
      report(
        "whole-import",
        `${files} is used as a whole here, so the client keeps everything.`,
        "Import, read or export each name on its own.",
      );
    } else if (scopes.some((scope) => scope.has(name))) {
      for (const meaning of scopes.map((scope) => scope.get(name))) {
        if (meaning === "operations" && !wanted.has(meaning)) {
          report(
            "whole-import",
            `${quoted(name)} covers every operation, so the client keeps them all.`,
            'Choose the operations with `include` in place of "used".',
          );
        }
        wanted.add(meaning);
      }
      for (const operation of heldBy(one, entries, plan)) wanted.add(operation);
    } else if (!mayBeOthers) {
      report(
        "unknown-import",
        `${quoted(name)} is no export of ${files}.`,
        mendFor(name, scopes, exports),
      );
    }
  }

  if (
    imports.length === 0 &&
    !plan.operations.some(({ isListed }) => isListed)
  ) {
    diagnostics.push(
      diagnosticAt(
        { file: tsconfig },
        "no-import",
        "No source of this project imports the client, so it has no operations.",
        "Import one that REFERENCE.md lists, and generate again. Name other tsconfig files in the config's `project`.",
      ),
    );
  }
  const called = new Set(
    plan.operations.filter((one) => wanted.has(one)).map(identityOf),
  );
  const selection: Selection = {
    hasOperation: (one) =>
      isWhole ||
      wanted.has("operations") ||
      called.has(identityOf(one)) ||
      Boolean(one.isListed),
    hasPayload: ({ isListed }) =>
      isWhole || wanted.has("payloads") || Boolean(isListed),
    hasDefinition: (id) => isWhole || wanted.has(plan.definition(id)),
  };
  return { selection, diagnostics };
}

function mendFor(
  name: string,
  scopes: readonly Map<string, Meaning>[],
  exports: ReadonlyMap<string, Map<string, Meaning>>,
): string {
  const [home] = [...exports].find(([, scope]) => scope.has(name)) ?? [];
  if (home) return `Import it from ${home}.ts.`;
  const near = nearestFew(
    name,
    scopes.flatMap((scope) => [...scope.keys()]),
  );
  return near.length > 0
    ? `Did you mean ${near.map(quoted).join(" or ")}?`
    : "REFERENCE.md lists every operation.";
}
