// The JSON Schema Test Suite (2020-12), as clients that each have one schema, `Subject`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generated, newFolder } from "./generated.js";

// The schema has a file of its own, so that "#" means the schema.
const SPEC = `
openapi: 3.1.0
info: { title: Suite, version: "1" }
paths: {}
components: { schemas: { Subject: { $ref: ./subject.json } } }
`;

/** A remote document or the meta-schema, which generation does not fetch. */
const NEEDS_ANOTHER_DOCUMENT =
  /localhost:1234|"\$ref":"https?:\/\/json-schema\.org/;

/** The groups of tests in the suite at `root`, or in a part of it such as `optional/format`. */
export function groupsIn(root, part = "") {
  const folder = join(root, "tests/draft2020-12", part);
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")))
    .filter(
      ({ schema }) => !NEEDS_ANOTHER_DOCUMENT.test(JSON.stringify(schema)),
    );
}

export function clientOfSubject(schema, entry, options) {
  const root = newFolder();
  writeFileSync(join(root, "openapi.yaml"), SPEC);
  writeFileSync(join(root, "subject.json"), JSON.stringify(schema));
  return generated(join(root, "openapi.yaml"), entry, options);
}
