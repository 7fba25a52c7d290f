import { GROUP_OF } from "../../../plan/groups.js";
import { propertyAccess } from "../../../kit/text/literals.js";
import type {
  Content,
  Operation,
  Parameter,
  RequestBody,
} from "../../../model/api.js";
import { canonical } from "../../../runtime/checks/equality.js";
import type { Note, Subject } from "./change.js";
import type { Ledger } from "./ledger.js";
import { compareTypeParameters } from "./media-types.js";
import { pairBy } from "./pairing.js";

function fieldOf({ in: location, name }: Parameter): string {
  return GROUP_OF[location] + propertyAccess(name);
}

function compareRequired(
  [before, after]: readonly (Parameter | RequestBody | undefined)[],
  field: string,
  note: Note,
): void {
  if (!after) {
    if (before) note("breaking", field, "was removed");
  } else if (!before) {
    if (after.required) note("breaking", field, "was added, and is required");
    else note("compatible", field, "was added, and is optional");
  } else if (before.required !== after.required) {
    if (after.required) note("breaking", field, "is now required");
    else note("compatible", field, "is now optional");
  }
}

function wireForm({
  mediaType,
  style,
  explode,
  allowReserved,
}: Parameter): string {
  const manners = [
    explode ? ", exploded" : "",
    allowReserved ? ", with reserved characters" : "",
  ];
  return mediaType ?? `${style}${manners.join("")}`;
}

/** `shared` holds the parameters that the spec writes once for several operations. */
export function compareParameters(
  [before, after]: readonly [Operation, Operation],
  operation: string,
  shared: ReadonlySet<Parameter>,
  ledger: Ledger,
): void {
  const { pairs, removed, added } = pairBy(
    before.parameters,
    after.parameters,
    fieldOf,
  );
  for (const [old, now] of [
    ...pairs,
    ...removed.map((parameter) => [parameter, undefined]),
    ...added.map((parameter) => [undefined, parameter]),
  ]) {
    const parameter = (now ?? old)!;
    const [subject, field]: [Subject, string] = shared.has(parameter)
      ? [{ kind: "parameter", name: fieldOf(parameter) }, ""]
      : [{ kind: "function", name: operation }, fieldOf(parameter)];
    const note = ledger.noteFor(subject, operation);
    compareRequired([old, now], field, note);
    if (!old || !now) continue;
    if (old.deprecated !== now.deprecated) {
      const when = now.deprecated ? "now" : "no longer";
      note("compatible", field, `is ${when} deprecated`);
    }
    const [from, to] = [old, now].map(wireForm);
    if (from !== to) {
      note("compatible", field, `is sent as ${to}, and no longer as ${from}`);
    }
    const use = { direction: "request", operation } as const;
    ledger.compare([old.schema, now.schema], subject, field, use);
  }
}

export function compareBodies(
  [{ body: before }, { body: after }]: readonly [Operation, Operation],
  operation: string,
  ledger: Ledger,
): void {
  const subject = { kind: "function", name: operation } as const;
  const note = ledger.noteFor(subject, operation);
  compareRequired([before, after], "body", note);
  if (!before || !after) return;

  const compare = (old: Content, now: Content, field: string): void => {
    const [from, to] = [old, now].map(({ encodings }) =>
      encodings.map(canonical).sort().join(),
    );
    if (from !== to) note("compatible", field, "has its fields encoded anew");
    compareTypeParameters(old, now, field, note);
    const use = { direction: "request", operation } as const;
    ledger.compare([old.schema, now.schema], subject, field, use);
  };
  // Callers who choose no media type get the first, whichever that is.
  const [oldFirst, first] = [before.contents[0]!, after.contents[0]!];
  compare(oldFirst, first, "body");
  if (oldFirst.mediaType !== first.mediaType) {
    const message = `is sent as ${first.mediaType}, and no longer as ${oldFirst.mediaType}`;
    note("caution", "body", message);
  }
  const { pairs, removed, added } = pairBy(
    before.contents,
    after.contents,
    ({ mediaType }) => mediaType,
  );
  for (const [old, now] of pairs) {
    if (old === oldFirst && now === first) continue;
    compare(old, now, `body(${now.mediaType})`);
  }
  if (before.contents.length > 1) {
    for (const { mediaType } of removed) {
      note("breaking", "body", `can no longer be ${mediaType}`);
    }
  }
  for (const content of added.filter((content) => content !== first)) {
    note("compatible", "body", `may now be ${content.mediaType}`);
  }
}
