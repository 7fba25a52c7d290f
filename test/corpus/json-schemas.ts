// Runs the JSON Schema Test Suite through `schemas.ts`: Ajv on each written schema must agree with the guard.
// Usage: npx tsx test/corpus/json-schemas.ts SUITE_FOLDER
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ajvFor, DRAFTS, jsonSchemaOf } from "../tools/judges.js";
import { generated, newFolder } from "./generated.js";

const folder = join(process.argv[2], "tests/draft2020-12");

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

/** Draft-07 cannot say how many items must match, so there a written schema may pass more than the guard. */
function knownLimit(schema, draft) {
  const counts = /"m(?:in|ax)Contains"/.test(JSON.stringify(schema));
  return counts && draft === "draft-07"
    ? "need a count of contains"
    : undefined;
}

async function subjectOf(schema) {
  const root = newFolder();
  writeFileSync(join(root, "openapi.yaml"), SPEC);
  writeFileSync(join(root, "subject.json"), JSON.stringify(schema));
  const { index, schemas } = await generated(
    join(root, "openapi.yaml"),
    "schemas",
    { jsonSchemas: true },
  );
  return { guard: index.isSubject, standard: schemas.subjectSchema };
}

const groups = readdirSync(folder)
  .filter((name) => name.endsWith(".json"))
  .flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")))
  .filter(({ schema }) => !NEEDS_ANOTHER_DOCUMENT.test(JSON.stringify(schema)));
const judges = DRAFTS.map((draft) => ({
  draft,
  ajv: ajvFor(draft),
  outcomes: {},
}));

for (const { description, schema, tests } of groups) {
  const { guard, standard } = await subjectOf(schema);
  for (const { draft, ajv, outcomes } of judges) {
    const validate = ajv.compile(jsonSchemaOf(standard, draft));
    for (const test of tests) {
      const agrees = validate(test.data) === guard(test.data);
      const outcome = agrees
        ? "agree"
        : (knownLimit(schema, draft) ?? "differ");
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      if (outcome !== "differ") continue;
      console.log(`${draft}: ${description}: ${test.description}`);
      process.exitCode = 1;
    }
  }
}
for (const { draft, outcomes } of judges) console.log(draft, outcomes);
