// Prints the seconds that each kind of validator takes to accept every case of a list, each by its own schema.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { Format } from "typebox/format";
import { Compile } from "typebox/schema";
import { parse } from "yaml";
import { secondsPerCallInTurn } from "./timing.ts";

type Guard = (value: unknown) => boolean;

const [casesFile, ...sides] = process.argv.slice(2);
const cases: { schema: string; value: unknown; wrong?: unknown }[] = JSON.parse(
  readFileSync(casesFile!, "utf8"),
);
const values = cases.map(({ value }) => value);

/** Generators differ in how they capitalise a schema's name. */
function exportNamed(module: object, name: string) {
  const letters = (text: string) => text.replace(/[\W_]/g, "").toLowerCase();
  return Object.entries(module).find(
    ([key]) => letters(key) === letters(name),
  )![1];
}

function componentsOf(spec: string): object {
  const read = spec.endsWith(".json") ? JSON.parse : parse;
  return read(readFileSync(spec, "utf8")).components;
}

async function guardMaker(
  kind: string,
  source: string,
): Promise<(schema: string) => Guard> {
  if (kind === "ajv") {
    const ajv = new Ajv({ strict: false, validateFormats: false });
    ajv.addSchema({ components: componentsOf(source) }, "spec");
    return (schema) => ajv.getSchema(`spec#/components/schemas/${schema}`)!;
  }
  if (kind === "typebox") {
    const components = componentsOf(source);
    Format.Clear();
    return (schema) => {
      const $ref = `#/components/schemas/${schema}`;
      const validator = Compile({ components, $ref });
      assert(validator.IsAccelerated());
      return (value) => validator.Check(value);
    };
  }
  const module = await import(source);
  if (kind === "wireproof")
    return (schema) => exportNamed(module, `is${schema}`);
  return (name) => {
    const schema = exportNamed(module, name);
    if (kind === "zod") return (value) => schema.safeParse(value).success;
    const compiled = module.compile(schema, { strict: true });
    return (value) => module.validate(compiled, value);
  };
}

const guardsOfSides: Guard[][] = [];
for (const side of sides) {
  const [kind, source] = JSON.parse(side);
  const guardOf = await guardMaker(kind, source);
  guardsOfSides.push(cases.map(({ schema }) => guardOf(schema)));
}

const actions = guardsOfSides.map((guards, side) => () => {
  for (let index = 0; index < guards.length; index++) {
    if (!guards[index]!(values[index])) {
      throw new Error(`${sides[side]} refuses ${cases[index]!.schema}`);
    }
  }
});

/** The engine optimises a function after thousands of calls, and hundreds of them one after another. */
const WARM_UP = { passes: 20_000, ms: 3000 };
for (const acceptAll of actions) {
  for (let pass = 0; pass < WARM_UP.passes; pass++) acceptAll();
  const end = performance.now() + WARM_UP.ms;
  while (performance.now() < end) acceptAll();
}
const seconds = secondsPerCallInTurn(actions);

for (const [side, guards] of guardsOfSides.entries()) {
  for (const [index, { schema, wrong }] of cases.entries()) {
    if (wrong)
      assert(!guards[index]!(wrong), `${sides[side]} accepts a bad ${schema}`);
  }
}
console.log(JSON.stringify(seconds));
