import { join } from "node:path";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { formatDiagnostics } from "../../generator/support/diagnostics/format.js";
import { readApi } from "../../generator/project/read.js";
import { workspace } from "../support/project.js";

/** The plan of a spec that is given as an object. */
export async function read(spec, options = {}) {
  const root = workspace({ "openapi.json": spec });
  const input = join(root, "openapi.json");
  const { plan, diagnostics } = await readApi(
    resolveSettings({ input, output: ".", ...options }, root),
  );
  if (!plan) throw new Error(formatDiagnostics(diagnostics, { color: false }));
  return plan;
}

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });

/** An object whose properties are all required. */
export const object = (properties, rest = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...rest,
});

export const reply = (schema, mediaType = "application/json", rest = {}) => ({
  description: "",
  content: { [mediaType]: { schema, ...rest } },
});
