import type { Server } from "../model/api.js";
import type { Plan } from "./plan.js";
import { fillTemplate } from "../runtime/wire/templates.js";

function addressOf({ url }: Server): string {
  return url.replace(/\/+$/, "");
}

function originOf({ url }: Server): string | undefined {
  return /^\w+:\/\/[^/?#]+/.exec(url)?.[0];
}

function soleOf(servers: readonly Server[]): Server | undefined {
  return new Set(servers.map(addressOf)).size === 1 ? servers[0] : undefined;
}

/** The server of `list` with the same URL, or else on the same origin where that leaves no doubt. */
function counterpartOf(
  chosen: Server,
  list: readonly Server[],
  plan: Plan,
): Server | undefined {
  const same = list.find((server) => addressOf(server) === addressOf(chosen));
  const origin = originOf(chosen);
  if (same || !origin) return same;
  const onOrigin = (servers: readonly Server[]): Server[] =>
    servers.filter((server) => originOf(server) === origin);
  return soleOf(onOrigin(plan.servers)) && soleOf(onOrigin(list));
}

/**
 * Which of `list` a call goes to when the client's `server` names one that is not in it; `undefined` where it
 * must be refused. The first of a list may be production, so it stands in only for the API's default server.
 */
function standInFor(
  chosen: Server,
  list: readonly Server[],
  plan: Plan,
): Server | undefined {
  const counterpart = counterpartOf(chosen, list, plan);
  if (counterpart) return counterpart;
  const [byDefault] = plan.servers;
  if (list === plan.servers) return byDefault;
  const amongOwn =
    plan.servers.find(({ name }) => name === chosen.name) ??
    standInFor(chosen, plan.servers, plan);
  return amongOwn === byDefault ? soleOf(list) : undefined;
}

/** The other names that choose each server of `list`, which is the API's own or an operation's. */
export function aliasesOf(
  list: readonly Server[],
  plan: Plan,
): Map<Server, string[]> {
  const aliases = new Map(list.map((server) => [server, [] as string[]]));
  const settled = new Set(list.map(({ name }) => name));
  for (const chosen of plan.allServers) {
    if (settled.has(chosen.name)) continue;
    settled.add(chosen.name);
    const standIn = standInFor(chosen, list, plan);
    if (standIn) aliases.get(standIn)!.push(chosen.name);
  }
  return aliases;
}

/** The URL with each variable's default. */
export function defaultUrlOf({ url, variables }: Server): string {
  return fillTemplate(
    url,
    (name) =>
      variables.find((one) => one.name === name)?.default ?? `{${name}}`,
  );
}
