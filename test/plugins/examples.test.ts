// The SWR hooks are run in test/integrations/react.test.ts.
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { generate } from "../../generator/index.js";
import { jsonValue, sampleSchemas } from "../schemas/arbitraries.js";
import { clientOf, object, ref } from "../schemas/support.js";
import { REPOSITORY } from "../support/command.js";
import { linkPackages } from "../support/packages.js";
import { load, typeErrors } from "../support/project.js";
import { swr } from "./examples/swr.js";
import { valibot } from "./examples/valibot.js";

test("Valibot schemas give their guards' verdicts, and both examples compile", async () => {
  const seed = Number(process.env.SEED ?? 1);
  const Tree = object({ a: { type: "array", items: ref("Tree") } });
  const { root, api } = await clientOf(
    { ...sampleSchemas(20, seed), Tree },
    { plugins: [valibot] },
  );
  const schemas = load(join(linkPackages(root), "client/valibot.ts"));
  const values = [
    ...fc.sample(jsonValue, { seed, numRuns: 100 }),
    { a: [{ a: [] }] },
    { a: [{ a: 1 }] },
  ];
  const verdicts = Object.entries(schemas).flatMap(([name, schema]) =>
    values.map((value) => ({
      name,
      value,
      valibot: !schema["~standard"].validate(value).issues,
      guard: api[`is${name.slice(1)}`](value),
    })),
  );
  expect(
    verdicts.filter((one) => one.valibot !== one.guard).slice(0, 5),
  ).toEqual([]);
  expect(new Set(verdicts.map(({ guard }) => guard)).size).toBe(2);

  await generate({
    input: join(REPOSITORY, "test/golden/operations/input/openapi.yaml"),
    output: join(root, "operations"),
    formatter: "none",
    plugins: [swr, valibot],
  });
  expect(typeErrors(root)).toEqual([]);
});
