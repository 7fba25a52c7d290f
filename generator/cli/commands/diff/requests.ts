import { GROUP_OF } from "../../../runtime/server/endpoint.js";
import { propertyAccess } from "../../../kit/text/literals.js";
import type { Content, Parameter, RequestBody } from "../../../model/api.js";
import { canonical } from "../../../runtime/checks/equality.js";
import {
  deprecation,
  HARMLESS,
  NARROWED,
  WIDENED,
  type Note,
  type Subject,
} from "./change.js";
import type { Ledger } from "./ledger.js";
import { compareTypeParameters } from "./type-parameters.js";
import { pairBy } from "./pairing.js";
import { PLACE, siteAt } from "./sites.js";
import type { OperationPlan } from "../../../plan/plan.js";

function fieldOf({
  in: location,
  name,
  programName = name,
}: Parameter): string {
  return GROUP_OF[location] + propertyAccess(programName);
}

/** `steps` lead to it in the options of `operation`. */
function compareRequired(
  [before, after]: readonly (Parameter | RequestBody | undefined)[],
  field: string,
  note: Note,
  operation: OperationPlan,
  steps: readonly string[],
): void {
  const places = [PLACE.operation(operation, ...steps)];
  if (!after) {
    if (before) note("breaking", field, "was removed");
  } else if (!before) {
    const impact = after.required ? NARROWED : HARMLESS;
    const owner = PLACE.operation(operation, ...steps.slice(0, -1));
    const message = `was added, and is ${after.required ? "required" : "optional"}`;
    note(impact.request, field, message, {
      ...siteAt("addition", owner),
      added: steps.at(-1),
      impact,
    });
  } else if (after.required && !before.required) {
    note("breaking", field, "is now required", {
      places,
      aspect: "required",
      impact: NARROWED,
    });
  } else if (before.required && !after.required) {
    note("compatible", field, "is now optional", {
      places,
      aspect: "value",
      impact: WIDENED,
    });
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
  [before, after]: readonly [OperationPlan, OperationPlan],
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
    const steps = [
      GROUP_OF[parameter.in],
      parameter.programName ?? parameter.name,
    ];
    const place = PLACE.operation(before, ...steps);
    const note = ledger.noteFor(subject, operation, siteAt("existence", place));
    compareRequired([old, now], field, note, before, steps);
    if (!old || !now) continue;
    if (old.name !== now.name)
      note(
        "compatible",
        field,
        `is sent as ${now.name}, and no longer as ${old.name}`,
      );
    if (old.deprecated !== now.deprecated) {
      const [verdict, message] = deprecation(now.deprecated);
      note(verdict, field, message);
    }
    const [from, to] = [old, now].map(wireForm);
    if (from !== to) {
      note("compatible", field, `is sent as ${to}, and no longer as ${from}`);
    }
    const use = { direction: "request", operation } as const;
    ledger.compare([old.schema, now.schema], subject, field, use, [place]);
  }
}

export function compareBodies(
  [owner, { body: after }]: readonly [OperationPlan, OperationPlan],
  operation: string,
  ledger: Ledger,
): void {
  const subject = { kind: "function", name: operation } as const;
  const before = owner.body;
  const place = PLACE.operation(owner, "body");
  const note = ledger.noteFor(subject, operation, siteAt("existence", place));
  compareRequired([before, after], "body", note, owner, ["body"]);
  if (!before || !after) return;

  const compare = (old: Content, now: Content, field: string): void => {
    const [from, to] = [old, now].map(({ encodings }) =>
      encodings.map(canonical).sort().join(),
    );
    if (from !== to) note("compatible", field, "has its fields encoded anew");
    compareTypeParameters(old, now, field, note);
    const use = { direction: "request", operation } as const;
    ledger.compare([old.schema, now.schema], subject, field, use, [place]);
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
      note("breaking", "body", `can no longer be ${mediaType}`, {
        ...siteAt("literals", PLACE.operation(owner, "contentType")),
        lost: [mediaType],
        admits: (value) => typeof value === "string" && value !== mediaType,
      });
    }
  }
  for (const content of added.filter((content) => content !== first)) {
    note("compatible", "body", `may now be ${content.mediaType}`, {
      ...siteAt("value", place),
      impact: WIDENED,
      admits: () => true,
    });
  }
}
