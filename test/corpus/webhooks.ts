// Sends each of GitHub's example payloads to `readWebhook`, as JSON and as a form, and counts what becomes of them.
// Usage: tsx test/corpus/webhooks.ts SPEC EXAMPLES [closed|open]
// SPEC is generated/api.github.com.json of @octokit/openapi-webhooks, and EXAMPLES is api.github.com/index.json of
// @octokit/webhooks-examples. It exits with 1 if a payload gets a wrong name, a wrong id or a 500.
import { createHmac } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { generate } from "../../generator/index.js";

const [input, examples, enums = "closed"] = process.argv.slice(2);
const output = mkdtempSync(join(tmpdir(), "wireproof-webhooks-"));
process.on("exit", () => rmSync(output, { recursive: true, force: true }));

await generate({
  input,
  output,
  formatter: "none",
  handlers: true,
  enums,
  unions: enums,
});
const outfile = join(output, "handlers.mjs");
const entryPoints = [join(output, "handlers.ts")];
buildSync({ entryPoints, outfile, bundle: true, format: "esm" });
const { readWebhook, WebhookError } = await import(pathToFileURL(outfile).href);

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { webhooks } = readJson(input);
const scheme = {
  signature: { header: "x-hub-signature-256", prefix: "sha256=" },
  encoding: "hex",
};

/** By the spec's `x-github` and `operationId`. The action of a repository dispatch is its sender's to choose. */
function rightName(event, { action }) {
  return Object.keys(webhooks).find((name) => {
    const { operationId, "x-github": github } = webhooks[name].post;
    const own = operationId.split("/")[1]?.replaceAll("-", "_");
    const isFree = own === undefined || event === "repository_dispatch";
    return (
      github.subcategory.replaceAll("-", "_") === event &&
      (isFree || own === action)
    );
  });
}

async function outcomeOf(event, payload, type, body) {
  const signature = createHmac("sha256", "secret").update(body).digest("hex");
  const headers = {
    "content-type": type,
    "x-github-event": event,
    "x-github-delivery": "d1",
    "x-hub-signature-256": `sha256=${signature}`,
  };
  const request = new Request("http://127.0.0.1", {
    method: "POST",
    headers,
    body,
  });
  const wanted = rightName(event, payload);
  try {
    const { name, id, issues } = await readWebhook(request, {
      secrets: ["secret"],
      scheme,
    });
    if (name !== wanted || id !== "d1")
      return `WRONG: ${name} with the id ${id}, for ${wanted}`;
    return issues ? "right name, with drift" : "right name, fits the spec";
  } catch (error) {
    if (!(error instanceof WebhookError)) throw error;
    if (error.status !== 400) return `WRONG: ${error.status} for ${wanted}`;
    return wanted
      ? `refused: ${wanted}`
      : `refused, and not in the spec: ${event} ${payload.action}`;
  }
}

const counts = {};
for (const { name: event, examples: payloads } of readJson(examples)) {
  for (const payload of payloads) {
    const json = JSON.stringify(payload);
    const form = String(new URLSearchParams({ payload: json }));
    const asJson = await outcomeOf(event, payload, "application/json", json);
    const asForm = await outcomeOf(
      event,
      payload,
      "application/x-www-form-urlencoded",
      form,
    );
    const outcome = asJson === asForm ? asJson : `WRONG: as a form, ${asForm}`;
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
}
console.log(counts);
if (Object.keys(counts).some((outcome) => outcome.startsWith("WRONG")))
  process.exitCode = 1;
