// How often `findTools` has the right operation of GitHub's API among its first five.
// Usage: npx tsx test/corpus/tool-search.ts GITHUB_SPEC [SET...], where a set is `requests` or `heldOut`.
import { readFileSync } from "node:fs";
import { mcpClient } from "../tools/judges.js";
import { generated } from "./generated.js";

const FIRST = 5;
const [spec, ...chosen] = process.argv.slice(2);
const sets = JSON.parse(
  readFileSync(
    new URL("../tools/search-requests.json", import.meta.url),
    "utf8",
  ),
);

async function listedBytes(tools) {
  const client = await mcpClient(tools);
  const listed = await client.listTools();
  await client.close();
  return Buffer.byteLength(JSON.stringify(listed.tools));
}

const { index, tools } = await generated(spec, "tools", { tools: true });
const all = tools.createTools(index.createClient());
const few = tools.searchTools(all);
console.log(
  `${all.length} tools list as ${await listedBytes(all)} bytes, the three as ${await listedBytes(few)}`,
);

for (const name of chosen.length > 0 ? chosen : ["requests", "heldOut"]) {
  const requests = Object.entries(sets[name]);
  let hits = 0;
  for (const [query, wanted] of requests) {
    const { content } = await few[0].execute({ query, limit: FIRST });
    const found = JSON.parse(content[0].text);
    if (found.some(({ route }) => route === wanted)) hits++;
    else
      console.log(
        `  missed "${query}": ${found.map(({ title }) => title).join("; ")}`,
      );
  }
  console.log(`${name}: ${hits} of ${requests.length}`);
}
