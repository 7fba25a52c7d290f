import { existsSync } from "node:fs";
import type { SourcePosition } from "../../diagnostics/findings.js";
import { SpecError } from "../../diagnostics/spec-error.js";
import type { ReadSettings } from "../../options.js";
import type { OperationPlan, Plan } from "../../plan/plan.js";
import { settlePlan } from "../../plan/settle.js";
import { readApi } from "../../read.js";
import { readBytes } from "../../spec/load/bytes.js";
import { lowerApi } from "../../spec/lower/index.js";
import type { Change } from "./changes/change.js";
import { remedyFor } from "./changes/response.js";
import type { Evidence } from "./evidence/index.js";
import { MendedSpec } from "./mended-spec.js";
import { appendActions, emptyOverlay } from "./overlay/text.js";
import { requestUsers } from "./requests.js";
import type { Sighting } from "./sightings.js";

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
}

/** One change can lay bare the next: a value may only now be taken for another member of a union. */
const MAX_ROUNDS = 10;

function operationFinder({
  operations,
}: Plan): (sighting: Sighting) => OperationPlan | undefined {
  const routeOf = ({ method, path }: OperationPlan): string =>
    `${method} ${path}`;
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

function changesFor(
  sightings: readonly Sighting[],
  plan: Plan,
): {
  needed: Map<string, { change: Change; count: number }>;
  leftovers: Leftover[];
} {
  const operationOf = operationFinder(plan);
  const needed = new Map<string, { change: Change; count: number }>();
  const leftovers: Leftover[] = [];
  for (const sighting of sightings) {
    const operation = operationOf(sighting);
    const remedy = operation
      ? remedyFor(sighting, plan, operation)
      : { reason: "the spec has no such operation" };
    if ("reason" in remedy) {
      leftovers.push({ sighting, ...remedy });
      continue;
    }
    if (remedy.length === 0 && sighting.isCurrent) {
      leftovers.push({
        sighting,
        reason: "no change to a schema was found for it",
      });
    }
    for (const [key, change] of new Map(
      remedy.map((one) => [`${one.node.id} ${one.summary}`, one]),
    )) {
      needed.set(key, {
        change,
        count: (needed.get(key)?.count ?? 0) + sighting.issue.count,
      });
    }
  }
  return { needed, leftovers };
}

async function readWithOverlay(
  settings: ReadSettings,
  path: string,
  bytes: Uint8Array | undefined,
): Promise<Plan> {
  const overlays = settings.overlays.includes(path)
    ? settings.overlays
    : [...settings.overlays, path];
  const readFile = (file: string): Uint8Array =>
    (file === path && bytes) || readBytes(file);
  const { plan, diagnostics } = await readApi(
    { ...settings, overlays },
    { readFile },
  );
  if (!plan)
    throw new SpecError(
      diagnostics.filter(({ severity }) => severity === "error"),
    );
  return plan;
}

/** The plan of the spec as it now is in memory. Its faults are found when the finished overlay is read. */
function replan({ spec, settings }: Plan): Plan {
  const ignore = (): void => {};
  return settlePlan(
    { spec, api: lowerApi(spec, settings, ignore), settings },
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
  const blank = existsSync(path)
    ? undefined
    : Buffer.from(emptyOverlay(path, "What the server really sends"));
  let plan = await readWithOverlay(settings, path, blank);
  const { spec } = plan;
  const users = requestUsers(plan);
  const mended = new MendedSpec(spec);
  const made = new Map<string, MadeChange>();
  let leftovers: Leftover[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const found = changesFor(await evidence.sightings(plan), plan);
    leftovers = found.leftovers;
    const fresh = [...found.needed].filter(([key]) => !made.has(key));
    if (fresh.length === 0) break;
    for (const [key, { change, count }] of fresh) {
      const { node, summary } = change;
      const sharedWith = users.get(
        node.value === false ? node.parent!.value : node.value,
      );
      made.set(key, { ...spec.locate(node), summary, count, sharedWith });
    }
    mended.apply(fresh.map(([, { change }]) => change));
    plan = replan(plan);
  }

  const before = Buffer.from(blank ?? readBytes(path)).toString();
  const text = appendActions(before, mended.actions);
  // An overlay that would break the spec is never written.
  if (text !== before) await readWithOverlay(settings, path, Buffer.from(text));
  return { changes: [...made.values()], leftovers, text };
}
