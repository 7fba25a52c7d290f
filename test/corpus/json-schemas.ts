// Runs the JSON Schema Test Suite through `schemas.ts`: Ajv on each written schema must agree with the guard.
// Usage: npx tsx test/corpus/json-schemas.ts SUITE_FOLDER
import { ajvFor, DRAFTS, jsonSchemaOf } from "../tools/judges.js";
import { clientOfSubject, groupsIn } from "./suite.js";

/** Draft-07 cannot say how many items must match, so there a written schema may pass more than the guard. */
function knownLimit(schema, draft) {
  const counts = /"m(?:in|ax)Contains"/.test(JSON.stringify(schema));
  return counts && draft === "draft-07"
    ? "need a count of contains"
    : undefined;
}

async function subjectOf(schema) {
  const { index, schemas } = await clientOfSubject(schema, "schemas", {
    jsonSchemas: true,
  });
  return { guard: index.isSubject, standard: schemas.subjectSchema };
}

const groups = groupsIn(process.argv[2]);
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
