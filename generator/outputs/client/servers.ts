import type { Api, Server } from "../../model/api.js";
import { byText } from "../../text/words.js";

import { braces } from "../../kit/syntax.js";
import { indented, literal, quote, valueKey } from "../../kit/text.js";

/** With no server, OpenAPI means the origin that the page came from. */
const SAME_ORIGIN: Server = { name: "default", url: "/", variables: [] };

export function rootServers(api: Api): readonly Server[] {
  return api.servers.length > 0 ? api.servers : [SAME_ORIGIN];
}

const everyServer = new WeakMap<Api, readonly Server[]>();

/** The API's servers, then those of its operations. */
export function allServers(api: Api): readonly Server[] {
  const servers = everyServer.get(api) ?? [
    ...rootServers(api),
    ...api.operations
      .flatMap((operation) => operation.servers)
      .sort((a, b) => byText(a.name, b.name)),
  ];
  everyServer.set(api, servers);
  return servers;
}

function serverLiteral({ name, url, variables }: Server): string {
  const members = variables.map(
    ({ name, default: fallback, values }) =>
      `${valueKey(name)}: ${literal({ default: fallback, ...(values && { values }) })}`,
  );
  return braces([
    `name: ${quote(name)}`,
    `url: ${quote(url)}`,
    members.length > 0 && `variables: ${braces(members)}`,
  ]);
}

/** A list for the runtime's `serverUrl`. */
export function serverList(servers: readonly Server[]): string {
  const items = servers.map((server) => `\n${serverLiteral(server)},`);
  return `[${indented(items.join(""))}\n]`;
}
