import { join } from "node:path";
import { clientFor } from "../support/client.js";
import { load } from "../support/project.js";

export { object, ref, reply } from "../mocks/support.js";

export const string = { type: "string" };
export const integer = { type: "integer" };
export const listOf = (items) => ({ type: "array", items });
export const DONE = { 204: { description: "" } };

/** A client with handlers, and the exports of its entries together. */
export async function serverFor(spec, options = {}) {
  const { root } = await clientFor(spec, { handlers: true, ...options });
  const entries = ["index", "handlers", ...(options.mocks ? ["mocks"] : [])];
  return {
    root,
    api: load(...entries.map((entry) => join(root, `client/${entry}.ts`))),
  };
}
