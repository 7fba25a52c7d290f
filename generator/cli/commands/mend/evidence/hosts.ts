import type { Server } from "../../../../model/api.js";
import type { Plan } from "../../../../plan/plan.js";
import { defaultUrlOf } from "../../../../plan/servers.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;

/** Takes a URL too, as a person may paste it. */
function hostIn(address: string): string[] {
  const url = address.includes("//")
    ? address.replace(/^\/\//, "https://")
    : `https://${address}`;
  return URL.canParse(url) ? [new URL(url).host] : [];
}

function hostsOf(server: Server): string[] {
  const filled = defaultUrlOf(server);
  return filled.includes("//") ? hostIn(filled) : [];
}

/**
 * Which of the hosts that a recording calls are the API's: those that the user or else the spec names. Failing
 * that it is the only one that can be, which is a server on this machine, or any where the spec names none.
 */
export function chooseHosts(
  called: readonly string[],
  named: readonly string[],
  { allServers }: Plan,
): string[] {
  const known =
    named.length > 0 ? named.flatMap(hostIn) : allServers.flatMap(hostsOf);
  const own = called.filter((host) => known.includes(host));
  if (own.length > 0 || named.length > 0) return own;
  const candidates = called.filter(
    (host) => known.length === 0 || LOOPBACK.test(host),
  );
  return candidates.length === 1 ? candidates : [];
}
