import type { Client } from "./call-types.js";
import { own } from "./request.js";

interface Server {
  readonly name: string;
  readonly url: string;
  readonly variables?: Readonly<
    Record<string, { default: string; values?: readonly string[] }>
  >;
}

/**
 * The URL of the chosen server, or of the first where the choice is in another list. A name that is neither
 * here nor `elsewhere`, or a variable with no fitting value, gives `undefined`, and the call is refused.
 */
export function serverUrl(
  choice: Pick<Client, "server" | "serverVariables">,
  servers: readonly Server[],
  elsewhere: readonly (string | undefined)[],
): string | undefined {
  const isKnown =
    choice.server === undefined || elsewhere.includes(choice.server);
  const server =
    servers.find(({ name }) => name === choice.server) ??
    (isKnown ? servers[0] : undefined);
  let url = server?.url;
  for (const [name, variable] of Object.entries(server?.variables ?? {})) {
    const value = String(own(choice.serverVariables, name) ?? variable.default);
    const isUnset = value === `{${name}}`;
    if (isUnset || variable.values?.includes(value) === false) return undefined;
    url = url?.replaceAll(`{${name}}`, () => value);
  }
  return url;
}

/** The client, for an operation that has servers of its own. */
export function atServers(client: Client, servers: readonly Server[]): Client {
  const copy = { ...client };
  copy.serverUrl = serverUrl(copy, servers, [copy.server]);
  return copy;
}
