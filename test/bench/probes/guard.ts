// Prints the seconds that one kind of validator takes to accept every case of a list, each by its own schema.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { secondsPerCall } from "./timing.ts";

type Guard = (value: unknown) => boolean;

const [kind, source, casesFile] = process.argv.slice(2) as [
  string,
  string,
  string,
];

/** Generators differ in how they capitalise a schema's name. */
function exportNamed(module: object, name: string) {
  const letters = (text: string) => text.replace(/[\W_]/g, "").toLowerCase();
  return Object.entries(module).find(
    ([key]) => letters(key) === letters(name),
  )![1];
}

async function guardMaker(): Promise<(schema: string) => Guard> {
  if (kind === "ajv") {
    const { Ajv2020 } = await import("ajv/dist/2020.js");
    const { parse } = await import("yaml");
    const read = source.endsWith(".json") ? JSON.parse : parse;
    const { components } = read(readFileSync(source, "utf8"));
    const ajv = new Ajv2020({ strict: false, validateFormats: false });
    ajv.addSchema({ components }, "spec");
    return (schema) => ajv.getSchema(`spec#/components/schemas/${schema}`)!;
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

const guardOf = await guardMaker();
const cases: { schema: string; value: unknown; wrong?: unknown }[] = JSON.parse(
  readFileSync(casesFile, "utf8"),
);
const guards = cases.map(({ schema }) => guardOf(schema));
const values = cases.map(({ value }) => value);

function acceptAll(): void {
  for (let index = 0; index < guards.length; index++) {
    if (!guards[index]!(values[index])) {
      throw new Error(`${kind} refuses ${cases[index]!.schema}`);
    }
  }
}

/** The engine optimises hundreds of functions one after another, which takes longer than the timing's own warm-up. */
const WARM_UP_MS = 3000;
for (const end = performance.now() + WARM_UP_MS; performance.now() < end;) {
  acceptAll();
}
const seconds = secondsPerCall(acceptAll);

for (const [index, { schema, wrong }] of cases.entries()) {
  if (wrong) assert(!guards[index]!(wrong), `${kind} accepts a bad ${schema}`);
}
console.log(seconds);
