// A shared schema is open if any API returns it, so each API is told how the others use it.
import { commonCopies, placesIn } from "../../plan/shared/copies.js";
import type { Plan } from "../../plan/plan.js";
import { tagsIn } from "../../spec/refine/open-enums.js";
import { directionsIn, type Peers } from "../../spec/refine/request-only.js";
import type { Settings } from "../options.js";
import { readApi, type Reading } from "../read.js";

export type Read = (settings: Settings) => Promise<Reading>;

function opens({ shared, enums, unions }: Settings): boolean {
  return shared !== undefined && (enums === "open" || unions === "open");
}

function peersAmong(plans: readonly Plan[]): (plan: Plan) => Peers {
  const common = commonCopies(plans);
  const directions = new Map(plans.map((one) => [one, directionsIn(one.api)]));
  const tags = plans.flatMap(({ api }) => tagsIn(api));
  return (plan) => {
    const shared = [...placesIn(plan)].filter(([, place]) => common.has(place));
    const elsewhere = (direction: "sent" | "received"): string[] =>
      shared
        .filter(([, place]) =>
          common
            .get(place)!
            .some(
              (copy) =>
                copy.plan !== plan &&
                directions.get(copy.plan)![direction].has(copy.definition.id),
            ),
        )
        .map(([id]) => id);
    return {
      shared: shared.map(([id]) => id),
      sent: elsewhere("sent"),
      received: elsewhere("received"),
      tags,
    };
  };
}

/** The APIs of a config, each with its `peers` where they matter. An API whose spec has an error does not count. */
export async function withPeers(
  apis: readonly Settings[],
  read: Read = readApi,
): Promise<readonly Settings[]> {
  if (!apis.some(opens)) return apis;
  const plans: (Plan | undefined)[] = [];
  // Opening copies some enums into their users, and so hides that they are used.
  const asWritten = { enums: "closed", unions: "closed" } as const;
  for (const api of apis)
    plans.push((await read({ ...api, ...asWritten })).plan);
  const peersOf = peersAmong(plans.filter((plan) => plan !== undefined));
  return apis.map((api, index) => {
    const plan = plans[index];
    return plan ? { ...api, peers: peersOf(plan) } : api;
  });
}
