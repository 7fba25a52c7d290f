import { existsSync } from "node:fs";
import type { Diagnostic } from "../../../support/diagnostics/diagnostic.js";
import type { SourcePosition } from "../../../support/diagnostics/findings.js";
import type { ReadSettings } from "../../../project/options.js";
import { routeOf } from "../../../model/operation-words.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { nameFunctions } from "../../../plan/names/base-names.js";
import { settlePlan } from "../../../plan/settle.js";
import { readApi } from "../../../project/read.js";
import { readBytes } from "../../../spec/load/bytes.js";
import { lowerApi } from "../../../spec/lower/index.js";
import type { Change } from "./changes/change.js";
import { NO_CHANGE_FOUND, remedyFor, type Remedy } from "./changes/response.js";
import type { Evidence } from "./evidence/index.js";
import type { Skipped } from "./evidence/har.js";
import { isStrayPage } from "./evidence/pages.js";
import { MendedSpec } from "./mended-spec.js";
import { appendActions, emptyOverlay } from "./overlay/text.js";
import { requestUsers } from "./requests.js";
import type { Sighting } from "./sightings.js";
import { planOf } from "../reading.js";

export interface MadeChange extends SourcePosition {
  readonly summary: string;
  /** How often the evidence showed the need for it. */
  count: number;
  /** A function whose request uses the changed schema, and so takes more too. */
  readonly sharedWith?: string | undefined;
}

export interface Leftover {
  readonly sighting: Sighting;
  readonly reason: string;
}

export interface Mending {
  readonly changes: MadeChange[];
  readonly leftovers: Leftover[];
  /** The whole text of the overlay, with the new actions. */
  readonly text: string;
  /** What the file held, if there was one. */
  readonly previous: Buffer | undefined;
  /** The warnings for actions that no longer select anything. */
  readonly unmatched: Diagnostic[];
  readonly skipped: Skipped[];
  /** Whether the same evidence, or only new reports, may lead to more changes. */
  readonly next?: "run again" | "new reports" | undefined;
}

/** One change can lay bare the next: a value may only now be taken for another member of a union. */
const MAX_ROUNDS = 50;

function operationFinder({
  operations,
}: Plan): (sighting: Sighting) => OperationPlan | undefined {
  const byName = new Map(
    operations.map((operation) => [operation.names.call, operation]),
  );
  const byRoute = new Map(
    operations.map((operation) => [routeOf(operation), operation]),
  );
  return ({ operation, route }) => {
    const named = byName.get(operation);
    // Several operations may share a route, and a function may have been renamed since the report.
    return route === undefined || (named && routeOf(named) === route)
      ? named
      : (byRoute.get(route) ?? named);
  };
}

interface Diagnosis {
  readonly sighting: Sighting;
  readonly remedy: Remedy;
}

function remediesFor(sightings: readonly Sighting[], plan: Plan): Diagnosis[] {
  const operationOf = operationFinder(plan);
  return sightings.map((sighting) => {
    const operation = operationOf(sighting);
    if (!operation)
      return { sighting, remedy: { reason: "the spec has no such operation" } };
    const remedy = isStrayPage(operation, sighting.contentType)
      ? {
          reason:
            "an HTML page, such as a sign-in page, is no answer of the API",
        }
      : remedyFor(sighting, plan, operation);
    return { sighting, remedy };
  });
}

function keyOf({ node, summary, rule }: Change): string {
  return `${node.id} ${rule?.name ?? summary}`;
}

/** Each change once, with how often the evidence showed the need for it. */
function changesIn(
  diagnoses: readonly Diagnosis[],
): Map<string, { change: Change; count: number }> {
  const needed = new Map<string, { change: Change; count: number }>();
  for (const { sighting, remedy } of diagnoses) {
    if ("reason" in remedy) continue;
    for (const [key, change] of new Map(
      remedy.map((one) => [keyOf(one), one]),
    )) {
      const known = needed.get(key) ?? { change, count: 0 };
      known.count += sighting.issue.count;
      if (change.rule && change.rule.excess > known.change.rule!.excess)
        known.change = change;
      needed.set(key, known);
    }
  }
  return needed;
}

/** What is still wrong once no more is changed. Only a report can tell of a fault that the spec no longer has. */
function leftoversIn(diagnoses: readonly Diagnosis[]): Leftover[] {
  return diagnoses.flatMap(({ sighting, remedy }) => {
    if ("reason" in remedy) return { sighting, ...remedy };
    const isLeft = sighting.isCurrent || remedy.length > 0;
    return isLeft ? { sighting, reason: NO_CHANGE_FOUND } : [];
  });
}

/** A value of the wrong type was held to none of its other rules, and a report has no value to check again. */
function mayHideFaults({
  sighting: { isCurrent, issue },
  remedy,
}: Diagnosis): boolean {
  const isChanged = !("reason" in remedy) && remedy.length > 0;
  return (
    isChanged &&
    !isCurrent &&
    issue.keyword === "type" &&
    issue.received !== "null"
  );
}

async function readWithOverlay(
  settings: ReadSettings,
  path: string,
  bytes: Uint8Array,
): Promise<{ plan: Plan; unmatched: Diagnostic[] }> {
  const overlays = settings.overlays.includes(path)
    ? settings.overlays
    : [...settings.overlays, path];
  const readFile = (file: string): Uint8Array =>
    file === path ? bytes : readBytes(file);
  const reading = await readApi(
    // Evidence and overlays speak of the wire.
    { ...settings, overlays, fieldNames: undefined },
    { readFile },
  );
  const plan = planOf(reading);
  const unmatched = reading.diagnostics.filter(
    ({ code }) => code === "unmatched-action",
  );
  return { plan, unmatched };
}

/** The plan of the spec as it now is in memory. Its faults are found when the finished overlay is read. */
function replan({ spec, settings }: Plan): Plan {
  const ignore = (): void => {};
  return settlePlan(
    { spec, api: lowerApi(spec, settings, nameFunctions, ignore), settings },
    [],
    ignore,
  );
}

/** Works out what the overlay at `path` must gain for the spec to allow the evidence. It writes nothing. */
export async function mendSpec(
  settings: ReadSettings,
  evidence: Evidence,
  path: string,
): Promise<Mending> {
  const previous = existsSync(path) ? Buffer.from(readBytes(path)) : undefined;
  let text =
    previous?.toString() ?? emptyOverlay(path, "What the server really sends");
  const first = await readWithOverlay(
    settings,
    path,
    previous ?? Buffer.from(text),
  );
  const { sightings, skipped } = await evidence.against(first.plan);
  const diagnose = async (plan: Plan): Promise<Diagnosis[]> =>
    remediesFor((await evidence.against(plan)).sightings, plan);
  let diagnoses = remediesFor(sightings, first.plan);
  const needsReports = diagnoses.some(mayHideFaults);

  const { spec } = first.plan;
  const users = requestUsers(first.plan);
  const mended = new MendedSpec(spec);
  const made = new Map<string, MadeChange>();
  const freshChanges = (): [string, { change: Change; count: number }][] =>
    [...changesIn(diagnoses)].filter(([key]) => !made.has(key));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const fresh = freshChanges();
    if (fresh.length === 0) break;
    for (const [key, { change, count }] of fresh) {
      const { node, summary } = change;
      const sharedWith = users.get(
        node.value === false ? node.parent!.value : node.value,
      );
      made.set(key, { ...spec.locate(node), summary, count, sharedWith });
    }
    mended.apply(fresh.map(([, { change }]) => change));
    diagnoses = await diagnose(replan(first.plan));
  }

  const actions = mended.takeActions();
  if (actions.length > 0) {
    text = appendActions(text, actions);
    // What is left is judged by the overlay as written, and one that would break the spec is never written.
    const { plan } = await readWithOverlay(settings, path, Buffer.from(text));
    diagnoses = await diagnose(plan);
  }
  const hint = needsReports ? "new reports" : undefined;
  return {
    changes: [...made.values()],
    leftovers: leftoversIn(diagnoses),
    text,
    previous,
    unmatched: first.unmatched,
    skipped,
    next: freshChanges().length > 0 ? "run again" : hint,
  };
}
