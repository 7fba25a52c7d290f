import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { cli } from "../support/command.js";
import { workspace } from "../support/project.js";

export const ref = (name, version = "3") => ({
  $ref: `#/${version === "2.0" ? "definitions" : "components/schemas"}/${name}`,
});

export const object = (properties, more = {}) => ({
  type: "object",
  required: Object.keys(properties),
  properties,
  ...more,
});

/** A spec of any version whose one operation, `getPet`, answers with `schema`. */
export function specOf(schema, schemas = {}, version = "3.1.0") {
  const isSwagger = version === "2.0";
  const body = isSwagger
    ? { schema }
    : { content: { "application/json": { schema } } };
  return {
    [isSwagger ? "swagger" : "openapi"]: version,
    info: { title: "Test", version: "1" },
    paths: {
      "/pet": {
        get: {
          operationId: "getPet",
          responses: { 200: { description: "", ...body } },
        },
      },
    },
    ...(isSwagger ? { definitions: schemas } : { components: { schemas } }),
  };
}

export function reportOf(issues, more = {}) {
  const counted = issues.map((issue) => ({
    message: "",
    path: [],
    count: 1,
    ...issue,
  }));
  return {
    operation: "getPet",
    status: 200,
    contentType: "application/json",
    issues: counted,
    ...more,
  };
}

export const logOf = (...reports) =>
  reports.map((report) => `${JSON.stringify(report)}\n`).join("");

/** Runs `mend` on `openapi.yaml` in a folder, or in a new one that holds these files. */
export async function mend(
  files,
  args = ["drift.jsonl"],
  out = "overlay.yaml",
) {
  const root = typeof files === "string" ? files : workspace(files);
  const result = await cli(root, [
    "mend",
    "openapi.yaml",
    ...args,
    "--out",
    out,
  ]);
  if (result.status !== 0) return { root, ...result };
  const text = readFileSync(join(root, out), "utf8");
  const actions = parse(text).actions.map((action) => ({
    ...action,
    description: undefined,
  }));
  return { root, ...result, text, actions };
}
