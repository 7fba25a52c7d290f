// Every tool of each spec must keep the rules of strict clients, register with the official MCP server, and be listed
// by its client. Usage: npx tsx test/corpus/tools.ts [--compile] [--options JSON] SPEC...
import { parseArgs } from "node:util";
import { typeErrors } from "../support/compiler.js";
import { brokenRules, mcpClient } from "../tools/judges.js";
import { generated } from "./generated.js";

const { values, positionals } = parseArgs({
  options: {
    compile: { type: "boolean" },
    options: { type: "string", default: "{}" },
  },
  allowPositionals: true,
});

for (const spec of positionals) {
  const options = {
    tools: true,
    jsonSchemas: true,
    ...JSON.parse(values.options),
  };
  const { root, index, tools } = await generated(spec, "tools", options);
  const offered = tools.createTools(index.createClient(), {
    outputSchema: true,
  });
  const client = await mcpClient(offered);
  const listed = (await client.listTools()).tools;
  await client.close();
  const faults = [
    ...listed.flatMap((tool) =>
      brokenRules(tool).map((rule) => `${tool.name} needs ${rule}`),
    ),
    ...(values.compile ? typeErrors(root) : []),
  ];
  const sizes = listed.map((tool) => JSON.stringify(tool.inputSchema).length);
  console.log(
    `${spec}: ${listed.length} of ${offered.length} listed, ${faults.length} faults, largest inputSchema ${Math.max(0, ...sizes)} bytes`,
  );
  for (const fault of faults.slice(0, 10)) console.log(`  ${fault}`);
  if (faults.length > 0 || listed.length !== offered.length)
    process.exitCode = 1;
}
