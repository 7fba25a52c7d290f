import type { Client } from "./call-types.js";
import { own } from "../wire/members.js";

interface Server {
  readonly name: string;
  /** The names of servers in the spec's other lists that this one stands for. */
  readonly aliases?: readonly string[];
  readonly url: string;
  readonly variables?: Readonly<
    Record<string, { default: string; values?: readonly string[] }>
  >;
}

/**
 * The URL of the chosen server, or of the first where none is chosen. An unknown name, or a variable with no
 * fitting value, gives `undefined`, and the call is refused.
 */
export function serverUrl(
  choice: Pick<Client, "server" | "serverVariables">,
  servers: readonly Server[],
): string | undefined {
  const chosen = choice.server ?? servers[0]!.name;
  const server = servers.find(
    ({ name, aliases }) => name === chosen || aliases?.includes(chosen),
  );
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
  return {
    ...client,
    serverUrl: serverUrl({ ...client }, servers),
    apiServerUrl: client.serverUrl,
  };
}
