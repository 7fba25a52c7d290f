import type { Server } from "../../model/api.js";
import type { Plan } from "../../plan/plan.js";
import { aliasesOf } from "../../plan/servers.js";
import { braces } from "../text/syntax.js";
import { indented, literal, quote, valueKey } from "../text/literals.js";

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

/** The API's URL for each name that a client may choose, those of operations' own servers too. */
export function urlsByName(plan: Plan): [name: string, url: string][] {
  return [...aliasesOf(plan.servers, plan)].flatMap(
    ([{ name, url }, aliases]) =>
      [name, ...aliases].map((choice): [string, string] => [choice, url]),
  );
}
