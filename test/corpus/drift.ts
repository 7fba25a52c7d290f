// Answers each operation of a spec with its own JSON examples of a success, and counts what each drift mode delivers.
// Usage: tsx test/corpus/drift.ts SPEC [OVERLAY...]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { generate } from "../../generator/index.js";
import { readApi } from "../../generator/project/read.js";

const [input, ...overlays] = process.argv.slice(2);
const output = mkdtempSync(join(tmpdir(), "wireproof-drift-"));
process.on("exit", () => rmSync(output, { recursive: true, force: true }));

const options = { input, overlays, output, formatter: "none" };
await generate(options);
const { plan } = await readApi(resolveSettings(options, "."));
const outfile = join(output, "client.mjs");
const entryPoints = [join(output, "index.ts")];
buildSync({ entryPoints, outfile, bundle: true, format: "esm" });
const api = await import(pathToFileURL(outfile).href);

const cases = plan.operations.flatMap((operation) =>
  operation.successes.flatMap(({ status, contents }) =>
    contents
      .filter(({ format }) => format === "json")
      .flatMap(({ mediaType, examples }) =>
        examples.map(({ value }) => ({ operation, status, mediaType, value })),
      ),
  ),
);

function resultOf({ operation, status, mediaType, value }, drift) {
  const fetch = async () =>
    new Response(JSON.stringify(value), {
      status: Number(status) || 200,
      headers: { "content-type": mediaType },
    });
  const client = api.createClient({
    baseUrl: "http://127.0.0.1",
    fetch,
    drift,
  });
  const names = operation.parameters
    .filter((parameter) => parameter.in === "path")
    .map(({ name }) => [name, "1"]);
  const call = api[operation.names.call];
  return call(client, {
    path: Object.fromEntries(names),
    accept: mediaType,
  }).result();
}

const counts = {};
for (const one of cases) {
  let outcome = "fit the spec";
  if (!(await resultOf(one, "reject")).ok) {
    const { ok, data, error } = await resultOf(one, "defer");
    if (!ok) {
      const isRoot = error.issues?.some(
        ({ path, keyword }) => path.length === 0 && keyword === "type",
      );
      outcome = isRoot
        ? `lack their type as a whole, being ${Array.isArray(one.value) ? "a list" : `of type ${typeof one.value}`}`
        : `FAIL: ${error.message}`;
    } else if (JSON.stringify(data) !== JSON.stringify(one.value)) {
      outcome = `FAIL: ${one.operation.names.call} does not give the wire back`;
    } else {
      const throws = api.driftOf(data).length > 0;
      outcome = `are delivered by "defer", and ${throws ? "some read" : "no read"} throws`;
    }
  }
  counts[outcome] = (counts[outcome] ?? 0) + 1;
}

console.log(`Of ${cases.length} examples:`);
for (const [outcome, count] of Object.entries(counts)) {
  console.log(`  ${count} ${outcome}`);
  if (outcome.startsWith("FAIL")) process.exitCode = 1;
}
