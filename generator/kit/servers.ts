import type { Server } from "../model/api.js";
import { braces } from "./syntax.js";
import { indented, literal, quote, valueKey } from "./text.js";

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
