// Measures the mocks on real specs. Usage: npx tsx test/mocks/measure.ts [--options JSON] SPEC...
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { generate } from "../../generator/index.js";
import { readApi } from "../../generator/project/read.js";
import { STRICTEST } from "../support/compiler.js";

const require = createRequire(import.meta.url);
const SEEDS = [0, 1, 2];
const { values: flags, positionals: specs } = parseArgs({
  allowPositionals: true,
  options: {
    options: { type: "string", default: "{}" },
    "no-compile": { type: "boolean" },
  },
});

function compilerErrors(root) {
  writeFileSync(
    join(root, "tsconfig.json"),
    JSON.stringify({ compilerOptions: STRICTEST, files: ["mocks.ts"] }),
  );
  const tsc = spawnSync(
    process.execPath,
    [require.resolve("typescript/bin/tsc"), "-p", root],
    { encoding: "utf8" },
  );
  return tsc.status === 0
    ? []
    : [`does not compile: ${(tsc.stdout + tsc.stderr).slice(0, 1000)}`];
}

function load(root) {
  const contents =
    'export * as api from "./index.ts"; export * as mocks from "./mocks.ts";';
  const outfile = join(root, "bundle.cjs");
  buildSync({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: "cjs",
    outfile,
  });
  return require(outfile);
}

/** A status for each declared response. */
function statusesOf({ responses }) {
  const keys = responses.map(({ status }) => String(status));
  const free = (from) =>
    Array.from({ length: 100 }, (_, step) => from + step).filter(
      (code) => !keys.includes(`${code}`),
    );
  const unranged = [500, 400, 300].find(
    (hundred) => !keys.includes(`${hundred / 100}XX`),
  );
  return keys
    .map((key) =>
      key === "default"
        ? free(unranged)[0]
        : key.endsWith("XX")
          ? free(key[0] * 100)[0]
          : Number(key),
    )
    .filter((status) => status >= 200);
}

/** What the real client makes of one mock response: "valid", "unbuilt" or "invalid", and why. */
async function verdictOn(call, MockError) {
  try {
    const result = await call.result();
    if (!result.ok && result.error.kind !== "api") throw result.error;
    const body = result.ok ? result.data : result.error.body;
    if (body?.[Symbol.asyncIterator]) for await (const item of body) void item;
    return ["valid"];
  } catch (error) {
    return error.cause instanceof MockError
      ? ["unbuilt", error.cause.message]
      : ["invalid", error.message];
  }
}

async function measure(input, root) {
  const options = {
    input,
    output: root,
    mocks: true,
    formatter: "none",
    ...JSON.parse(flags.options),
  };
  await generate(options);
  writeFileSync(join(root, "package.json"), '{"type":"module"}');
  const model = (await readApi(resolveSettings(options, "."))).plan;
  const { api, mocks } = load(root);
  const faults = new Set(flags["no-compile"] ? [] : compilerErrors(root));
  const counts = {
    operations: 0,
    answered: 0,
    valid: 0,
    unbuilt: 0,
    invalid: 0,
    uncompiled: faults.size,
    misrouted: 0,
  };
  const fetches = SEEDS.map((seed) => mocks.createMockFetch({ seed }));
  for (const operation of model.operations) {
    const { call: name } = operation.names;
    const path = Object.fromEntries(
      operation.parameters
        .filter((one) => one.in === "path")
        .map((one) => [one.name, "x1"]),
    );
    const replies = statusesOf(operation).flatMap((status) =>
      status >= 300 || operation.responses.some((one) => one.status === status)
        ? [{ status }]
        : [],
    );
    const types =
      operation.responses[0]?.contents
        .slice(1)
        .filter(({ mediaType }) => !mediaType.includes("*")) ?? [];
    const others = types.map(({ mediaType }) => ({
      headers: { "content-type": mediaType },
    }));
    let isAnswered = true;
    for (const fetch of fetches) {
      const client = api.createClient({
        fetch,
        retries: 0,
        baseUrl: "http://127.0.0.1:9",
      });
      for (const reply of [undefined, ...replies, ...others]) {
        fetch.reset();
        if (reply) fetch.on(name, () => reply);
        const [verdict, reason] = await verdictOn(
          api[name](client, { path, accept: reply?.headers?.["content-type"] }),
          mocks.MockError,
        );
        counts[verdict]++;
        if (reason) faults.add(`${verdict}: ${reason}`);
        if (fetch.callsTo(name).length === 0) {
          counts.misrouted++;
          faults.add(`misrouted: ${name} reached ${fetch.calls[0]?.operation}`);
        }
        if (!reply)
          isAnswered &&= verdict === "valid" && fetch.callsTo(name).length > 0;
      }
    }
    counts.operations++;
    counts.answered += Number(isAnswered);
  }
  console.log(input, JSON.stringify(counts));
  for (const fault of [...faults].slice(0, 8)) console.log(`  ${fault}`);
  return counts;
}

const total = {};
for (const spec of specs) {
  const root = mkdtempSync(join(tmpdir(), "wireproof-mocks-"));
  const counts = await measure(spec, root).finally(() =>
    rmSync(root, { recursive: true }),
  );
  for (const [name, count] of Object.entries(counts))
    total[name] = (total[name] ?? 0) + count;
}
console.log("total", JSON.stringify(total));
process.exitCode =
  total.invalid + total.uncompiled === 0 &&
  total.answered >= 0.99 * total.operations
    ? 0
    : 1;
