import { join } from "node:path";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { diffApis } from "../../generator/cli/commands/diff/apis.js";
import { loadOutputs } from "../../generator/outputs/index.js";
import { readApi } from "../../generator/project/read.js";
import { openapi, workspace } from "../support/project.js";

export const string = { type: "string" };
export const integer = { type: "integer" };
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const json = (schema) => ({
  content: { "application/json": { schema } },
});

/** An object schema. A key that ends in `?` is optional. */
export function object(members, rest = {}) {
  const keys = Object.keys(members);
  return {
    type: "object",
    properties: Object.fromEntries(
      keys.map((key) => [key.replace(/\?$/, ""), members[key]]),
    ),
    required: keys.filter((key) => !key.endsWith("?")),
    ...rest,
  };
}

export const list = (items, rest = {}) => ({ type: "array", items, ...rest });

export const tagged = (kind, members = {}) =>
  object({ kind: { const: kind }, ...members });

/** A document whose one operation reads or writes the schema `Thing`. */
export const through = (use, schemas) => ({
  paths: { "/things": use("call", ref("Thing")) },
  components: { schemas },
});

export const reads = (operationId, schema) => ({
  get: { operationId, responses: { 200: json(schema) } },
});

export const writes = (operationId, schema) => ({
  post: {
    operationId,
    requestBody: { required: true, ...json(schema) },
    responses: { 204: {} },
  },
});

/** The changes between two documents, given without their boilerplate. */
export async function changesOf(before, after, options = {}) {
  const root = workspace({
    "old.json": openapi(before),
    "new.json": openapi(after),
  });
  const read = async (name) => {
    const input = join(root, name);
    const settings = resolveSettings({ input, output: ".", ...options }, root);
    const outputs = await loadOutputs(settings);
    const { plan, diagnostics } = await readApi(settings, { outputs });
    if (!plan) throw new Error(JSON.stringify(diagnostics));
    return plan;
  };
  return diffApis(await read("old.json"), await read("new.json"));
}

export async function linesOf(before, after, options = {}) {
  return (await changesOf(before, after, options)).map(
    ({ verdict, name, field, message }) =>
      [`${verdict}:`, name, field, message].filter(Boolean).join(" "),
  );
}
