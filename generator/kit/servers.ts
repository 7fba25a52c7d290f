import type { Server } from "../model/api.js";
import type { Plan } from "../plan/plan.js";
import { aliasesOf } from "../plan/servers.js";
import { braces } from "./syntax.js";
import { indented, literal, quote, valueKey } from "./text.js";

function serverLiteral(
  { name, url, variables }: Server,
  aliases: string[],
): string {
  const members = variables.map(
    ({ name, default: fallback, values }) =>
      `${valueKey(name)}: ${literal({ default: fallback, ...(values && { values }) })}`,
  );
  return braces([
    `name: ${quote(name)}`,
    aliases.length > 0 && `aliases: ${literal(aliases)}`,
    `url: ${quote(url)}`,
    members.length > 0 && `variables: ${braces(members)}`,
  ]);
}

/** A list for the runtime's `serverUrl`. */
export function serverList(servers: readonly Server[], plan: Plan): string {
  const items = [...aliasesOf(servers, plan)].map(
    ([server, aliases]) => `\n${serverLiteral(server, aliases)},`,
  );
  return `[${indented(items.join(""))}\n]`;
}

/** The API's URL for each name that a client may choose; `undefined` where only some operations have that server. */
export function urlsByName(plan: Plan): Map<string, string | undefined> {
  const urls = new Map<string, string | undefined>(
    plan.allServers.map(({ name }) => [name, undefined]),
  );
  for (const [{ name, url }, aliases] of aliasesOf(plan.servers, plan)) {
    for (const choice of [name, ...aliases]) urls.set(choice, url);
  }
  return urls;
}
