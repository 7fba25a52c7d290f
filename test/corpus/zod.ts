// On the JSON Schema Test Suite, `zod.ts` must agree with the guards. For each spec it must load, compile, and infer
// types that fit the client's. Usage: npx tsx test/corpus/zod.ts [--suite FOLDER] [--options JSON] [SPEC...]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { typeErrors } from "../support/compiler.js";
import { claimsOfFit } from "../zod/support.js";
import { generated } from "./generated.js";
import { clientOfSubject, groupsIn } from "./suite.js";

const { values, positionals } = parseArgs({
  options: {
    suite: { type: "string" },
    options: { type: "string", default: "{}" },
  },
  allowPositionals: true,
});
const options = { zod: true, ...JSON.parse(values.options) };

function report(summary, faults) {
  console.log(`${summary}, ${faults.length} faults`);
  for (const fault of faults.slice(0, 10)) console.log(`  ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}

async function compare(title, groups, more = {}) {
  const faults = [];
  for (const { description, schema, tests } of groups) {
    const { index, zod } = await clientOfSubject(schema, "zod", {
      ...options,
      ...more,
    });
    for (const { data, description: test } of tests) {
      if (zod.zSubject.safeParse(data).success !== index.isSubject(data))
        faults.push(`${description}: ${test}`);
    }
  }
  report(
    `${title}: ${groups.flatMap(({ tests }) => tests).length} tests`,
    faults,
  );
}

if (values.suite) {
  await compare("required", groupsIn(values.suite));
  await compare("formats", groupsIn(values.suite, "optional/format"), {
    formats: true,
  });
}

for (const spec of positionals) {
  const { root, zod } = await generated(spec, "zod", options);
  const schemas = Object.values(zod);
  // Zod finds some mistakes in a schema only when it first parses an object.
  for (const schema of schemas) schema.safeParse({});
  const source = readFileSync(join(root, "client/zod.ts"), "utf8");
  writeFileSync(join(root, "fits.ts"), claimsOfFit(source));
  const objects = schemas.filter(({ shape }) => shape);
  const refined = objects.filter(({ def }) => def.checks?.length);
  report(
    `${spec}: ${schemas.length} schemas, ${objects.length} objects, ${refined.length} of them refined`,
    typeErrors(root),
  );
}
