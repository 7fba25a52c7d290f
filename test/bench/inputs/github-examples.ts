import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { scratchFile } from "../support/workspace.js";
import { GITHUB } from "./specs.js";

/** TypeBox knows no `nullable`, and Ajv refuses one that has no `type` beside it. */
function withoutNullable(_key: string, value: unknown): unknown {
  const { nullable, ...rest } = Object(value);
  if (nullable !== true) return value;
  return "type" in rest
    ? { ...rest, type: [rest.type, "null"] }
    : { anyOf: [rest, { type: "null" }] };
}

/** The path of a JSON list of GitHub's example issue, of at least this size. Most of its keys are in snake_case. */
export function issuesFile(bytes: number): string {
  const { examples } = JSON.parse(readFileSync(GITHUB, "utf8")).components;
  const issue = examples.issue.value;
  const count = Math.ceil(bytes / JSON.stringify(issue).length);
  return scratchFile("issues.json", JSON.stringify(Array(count).fill(issue)));
}

/** The files of GitHub's schemas, and of each example that has a schema's name and is valid by Ajv. */
export function gitHubExamples() {
  const { schemas, examples } = JSON.parse(
    readFileSync(GITHUB, "utf8"),
  ).components;
  const text = JSON.stringify({ components: { schemas } }, withoutNullable);
  const ajv = new Ajv({ strict: false, validateFormats: false });
  ajv.addSchema(JSON.parse(text), "spec");
  const cases = Object.keys(schemas)
    .map((schema) => ({ schema, value: examples[schema]?.value }))
    .filter(
      ({ schema, value }) =>
        value !== undefined &&
        ajv.validate(`spec#/components/schemas/${schema}`, value),
    );
  return {
    count: cases.length,
    schemas: scratchFile("schemas.json", text),
    cases: scratchFile("cases.json", JSON.stringify(cases)),
  };
}
