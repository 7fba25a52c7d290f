import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { toJsonSchema } from "../../generator/model/json-schema.js";
import { clientFor } from "../support/client.js";
import { openapi, typeErrors, writeFiles } from "../support/project.js";
import { read } from "../support/read.js";
import { jsonValue, sampleSchemas } from "./arbitraries.js";

const SEED = Number(process.env.SEED ?? 1);
const schemas = sampleSchemas(120, SEED);
const values = fc.sample(jsonValue, { seed: SEED, numRuns: 300 });
const names = Object.keys(schemas);

let client;
beforeAll(async () => {
  client = await clientFor(openapi({ components: { schemas } }));
});

/** For each schema, the first value on which its guard and an oracle differ. */
function disagreements(oracleOf) {
  const judged = names.flatMap((name) => {
    const oracle = oracleOf(name);
    try {
      return [{ name, verdicts: values.map((value) => oracle(value)) }];
    } catch {
      // Ajv's own code throws on a few mixes of patternProperties and composition.
      return [];
    }
  });
  const wrong = judged.flatMap(({ name, verdicts }) =>
    values
      .filter(
        (value, index) => client.api[`is${name}`](value) !== verdicts[index],
      )
      .slice(0, 1)
      .map(
        (value) =>
          `${name} ${JSON.stringify(schemas[name])} on ${JSON.stringify(value)}`,
      ),
  );
  expect(judged.length).toBeGreaterThan(0.95 * names.length);
  return wrong;
}

test("guards agree with Ajv", () => {
  const ajv = new Ajv2020({ strict: false }).addSchema(
    { components: { schemas } },
    "spec",
  );
  expect(
    disagreements((name) => ajv.getSchema(`spec#/components/schemas/${name}`)),
  ).toEqual([]);
});

test("the model, written back as JSON Schema, agrees with the guards", async () => {
  const { api } = await read(openapi({ components: { schemas } }));
  const definitions = [...api.definitions.values()];
  const refOf = (id) => `#/$defs/${api.definitions.get(id).name}`;
  const $defs = Object.fromEntries(
    definitions.map(({ name, schema }) => [name, toJsonSchema(schema, refOf)]),
  );
  const ajv = new Ajv2020({ strict: false }).addSchema({ $defs }, "written");
  expect(
    disagreements((name) => ajv.getSchema(`written#/$defs/${name}`)),
  ).toEqual([]);
});

test("the sample has many verdicts of each kind", () => {
  const verdicts = names.flatMap((name) =>
    values.map((value) => client.api[`is${name}`](value)),
  );
  const share = verdicts.filter(Boolean).length / verdicts.length;
  expect(share).toBeGreaterThan(0.2);
  expect(share).toBeLessThan(0.8);
});

test("a Standard Schema has issues exactly where its guard fails, and leaves the value alone", () => {
  const before = JSON.stringify(values);
  const wrong = names.filter((name) =>
    values.some((value) => {
      const result =
        client.api[`c${name.slice(1)}Schema`]["~standard"].validate(value);
      return client.api[`is${name}`](value)
        ? result.issues || result.value !== value
        : !result.issues?.length;
    }),
  );
  expect(wrong).toEqual([]);
  expect(JSON.stringify(values)).toBe(before);
});

test("every accepted value has the type", () => {
  const lines = names.flatMap((name) =>
    values
      .filter((value) => client.api[`is${name}`](value))
      .sort((a, b) => JSON.stringify(b).length - JSON.stringify(a).length)
      .filter((_, index) => index % 25 === 0)
      .map((value) => `takes<api.${name}>(exactly(${JSON.stringify(value)}));`),
  );
  writeFiles(client.root, {
    "usage.ts": `import type * as api from "./client/index.js";
      // Absent keys are spelt out, or the compiler would refuse an object that shares no key with its type.
      type Absent<T> = T extends readonly unknown[] ? unknown : [keyof T] extends [never] ? unknown : { [K in Exclude<"a" | "b" | "kind" | "x-1", keyof T>]?: never };
      type Mutable<T> = T extends object ? { -readonly [K in keyof T]: Mutable<T[K]> } & Absent<T> : T;
      declare function exactly<const T>(value: T): NoInfer<Mutable<T>>;
      declare function takes<T>(value: T): void;
      ${lines.join("\n")}`,
  });
  expect(lines.length).toBeGreaterThan(1000);
  expect(typeErrors(client.root)).toEqual([]);
});
