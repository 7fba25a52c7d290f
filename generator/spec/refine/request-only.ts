import type { Api } from "../../model/api.js";
import type { Definition } from "../../model/schema.js";
import { isRequest, usedSchemas } from "../../model/uses.js";
import { reachable } from "../../model/inventory.js";

/** What the other APIs of a config do with the definitions that they share with this one, by its ids. */
export interface Peers {
  readonly shared: readonly string[];
  readonly sent: readonly string[];
  readonly received: readonly string[];
  /** The tags of all their unions, as `tagsIn` gives them. */
  readonly tags: readonly string[];
}

/** The ids of the definitions that a program sends, and of those that it receives. */
export function directionsIn(
  api: Api,
  peers?: Peers,
): Record<"sent" | "received", ReadonlySet<string>> {
  const sent = reachable(usedSchemas(api, isRequest), api.definitions);
  const received = reachable(
    usedSchemas(api, (use) => !isRequest(use)),
    api.definitions,
  );
  return {
    sent: new Set([...sent, ...(peers?.sent ?? [])]),
    received: new Set([...received, ...(peers?.received ?? [])]),
  };
}

/** Tells the definitions that a program only ever sends: request shapes, and what requests alone refer to. */
export function requestOnlyIn(
  api: Api,
  peers: Peers | undefined,
): (definition: Definition) => boolean {
  const { sent, received } = directionsIn(api, peers);
  return ({ id, inputOf }) =>
    inputOf !== undefined || (sent.has(id) && !received.has(id));
}
