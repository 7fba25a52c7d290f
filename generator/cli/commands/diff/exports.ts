// The types that a client exports, and the webhook payloads among them.
import { usedSchemas } from "../../../model/uses.js";
import type { Api } from "../../../model/api.js";
import { reachable } from "../../../model/inventory.js";
import { valueNamesOf } from "../../../model/walk.js";
import type { Note } from "./change.js";
import type { Ledger } from "./ledger.js";
import { pairBy, pairByName, type Pairing } from "./pairing.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { compareNames } from "./names.js";
import { PLACE, siteAt, type Site } from "./sites.js";

export function comparePayloads(ledger: Ledger): void {
  const { before, after } = ledger.versions;
  const { pairs, removed, added } = pairByName(
    before.api.payloads,
    after.api.payloads,
  );
  const noteFor = (name: string): Note =>
    ledger.noteFor({ kind: "webhook", name });
  for (const { name } of removed)
    noteFor(name)(
      "breaking",
      "",
      "was removed",
      siteAt("existence", PLACE.webhook(name)),
    );
  for (const { name } of added) noteFor(name)("compatible", "", "was added");
  for (const [old, { name, schema }] of pairs) {
    const use = { direction: "response", webhook: name } as const;
    ledger.compare([old.schema, schema], { kind: "webhook", name }, "", use, [
      PLACE.webhook(name),
    ]);
  }
}

/** The ids of the types to report on. The inline types of an added or removed operation are left out: its own line covers them. */
function typesOf(
  { api, operations }: Plan,
  unpaired: readonly OperationPlan[],
): string[] {
  const usedBy = (part: Partial<Api>): Set<string> =>
    reachable(usedSchemas({ ...api, ...part }), api.definitions);
  const ofUnpaired = usedBy({ operations: unpaired, payloads: [] });
  const ofPaired = usedBy({
    operations: operations.filter((one) => !unpaired.includes(one)),
  });
  return [...api.definitions.values()]
    .filter(
      ({ id, declared, inputOf }) =>
        declared || inputOf || ofPaired.has(id) || !ofUnpaired.has(id),
    )
    .map(({ id }) => id);
}

/** Run after the operations and payloads, which show what took a removed type's place. */
export function compareExports(
  operations: Pairing<OperationPlan>,
  ledger: Ledger,
): void {
  const { versions } = ledger;
  const { before, after, ids } = versions;
  const noteFor = (name: string): Note =>
    ledger.noteFor({ kind: "type", name });
  const named = (id: string): Site => siteAt("name", PLACE.definition(id));
  const successors = new Map(
    ledger.links.filter(
      ([, id]) => !ids.before.has(versions.typeName(id, "after")),
    ),
  );
  const { pairs, removed, added } = pairBy(
    typesOf(before, operations.removed),
    typesOf(after, operations.added),
    (id, side) => versions.typeName(id, side),
    (id, side) => (side === "before" ? successors.get(id) : id),
    (id, side) => {
      const { schema, declared } = versions[side].api.definitions.get(id)!;
      const isDistinctive =
        declared &&
        (schema.kind === "enum" ||
          (schema.kind === "object" && schema.properties.length > 0));
      return isDistinctive ? versions.fingerprint(schema, side) : undefined;
    },
  );
  for (const id of removed) {
    noteFor(versions.typeName(id, "before"))(
      "breaking",
      "",
      "was removed",
      named(id),
    );
  }
  for (const id of added) {
    const name = versions.typeName(id, "after");
    const { inputOf } = after.api.definitions.get(id)!;
    const whole = inputOf && versions.typeName(inputOf, "after");
    if (whole && ids.before.has(whole)) {
      noteFor(name)(
        "caution",
        "",
        `takes the place of ${whole} in requests`,
        named(ids.before.get(whole)!),
      );
    } else {
      noteFor(name)("compatible", "", "was added");
    }
  }

  const inUse = reachable(usedSchemas(before.api), before.api.definitions);
  for (const link of pairs) {
    const old = before.definition(link[0]);
    const now = after.definition(link[1]);
    const note = noteFor(old.names.type);
    if (old.names.type === now.names.type)
      compareNames([old, now], versions, note);
    else
      note("breaking", "", `was renamed to ${now.names.type}`, named(old.id));
    const valueNames = new Set(
      valueNamesOf(now.schema, after.api.definitions).map(({ name }) => name),
    );
    for (const { name } of valueNamesOf(old.schema, before.api.definitions)) {
      if (!valueNames.has(name))
        note(
          "breaking",
          name,
          "no longer names a value",
          siteAt("name", PLACE.export("index", old.names.type, name)),
        );
    }
    // An unused type may be sent or received, so it is judged both ways.
    // A used one was judged at each use, and here only as a value that programs read.
    const isInput = old.inputOf !== undefined;
    ledger.compareExport(
      link,
      isInput
        ? ["request"]
        : inUse.has(link[0])
          ? ["response"]
          : ["request", "response"],
    );
  }
}
