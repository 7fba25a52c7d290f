import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect, send } from "../client/support.js";
import { clientFor } from "../support/client.js";
import { load } from "../support/project.js";

export const KEY = "key-1234567890";
export const ACME = { path: { org: "acme" } };

/** A client with both outputs. `api` has the exports of `index.ts` and `tools.ts`. */
export async function withTools(spec, options = {}) {
  const all = { tools: true, jsonSchemas: true, ...options };
  const { root } = await clientFor(spec, all);
  const entry = (name) => join(root, `client/${name}.ts`);
  const api = load(entry("index"), entry("tools"));
  return { root, api, schemas: load(entry("schemas")) };
}

export const DESK = readFileSync(new URL("desk.yaml", import.meta.url), "utf8");

let generated;

export function desk() {
  const options = { dates: true, int64: "bigint", drift: "defer" };
  return (generated ??= withTools(DESK, options));
}

/** The desk's tools, for a new server. `call` runs one by its name. */
export async function offer(
  options = {},
  handle = (response) => send(response, 200, []),
  clientOptions = {},
) {
  const { api } = await desk();
  const { client, seen, baseUrl } = await connect(api, handle, {
    auth: { key: KEY },
    ...clientOptions,
  });
  const list = api.createTools(client, options);
  const tools = Object.fromEntries(list.map((tool) => [tool.name, tool]));
  const call = (name, ...rest) => tools[name].execute(...rest);
  return { api, client, list, tools, call, seen, baseUrl };
}

export function textOf({ content }) {
  return content.map(({ text }) => text).join("\n");
}
