// Prints the seconds that one kind of validator takes to accept a list of tools.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { secondsPerCall } from "./timing.ts";

const [kind, source, toolsFile] = process.argv.slice(2) as [
  string,
  string,
  string,
];

async function guardOf(): Promise<(value: unknown) => boolean> {
  if (kind === "ajv") {
    const { Ajv2020 } = await import("ajv/dist/2020.js");
    const { parse } = await import("yaml");
    const { components } = parse(readFileSync(source, "utf8"));
    return new Ajv2020({ strict: false })
      .addSchema({ components }, "spec")
      .getSchema("spec#/components/schemas/ListMcpServerToolsResponse")!;
  }
  const module = await import(source);
  if (kind === "wireproof") return module.isListMcpServerToolsResponse;
  return (value) => module.ListMcpServerToolsResponse.safeParse(value).success;
}

const guard = await guardOf();
const text = readFileSync(toolsFile, "utf8");
const copies = Array.from({ length: 8 }, () => JSON.parse(text));
let turn = 0;
const seconds = secondsPerCall(() => {
  assert(guard(copies[turn++ % copies.length]));
});

const broken = JSON.parse(text);
broken.tools.at(-1).annotations = { readOnlyHint: "yes" };
assert(!guard(broken), `${kind} accepts a list whose last tool is wrong`);
console.log(seconds);
