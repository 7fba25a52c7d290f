import { join } from "node:path";
import { generate } from "../../generator/index.js";
import { load, workspace } from "./project.js";

/** Generates `client/` from a spec, given as text or as an object, and loads it. */
export async function clientFor(spec, options = {}, files = {}) {
  const root = workspace({ "openapi.yaml": spec, ...files });
  const output = join(root, "client");
  const { diagnostics } = await generate({
    input: join(root, "openapi.yaml"),
    output,
    formatter: "none",
    ...options,
  });
  return { root, diagnostics, api: load(join(output, "index.ts")) };
}
