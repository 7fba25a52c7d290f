import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { contentsOf, REPOSITORY } from "../support/command.js";
import {
  MERELY_STRICT,
  NODE_PROJECT,
  typeErrors,
  workspace,
} from "../support/project.js";
import { SAME } from "../support/same.js";

/** Claims that each schema, and each response of the operation, has the type that openapi-typescript gives it. */
function agreement(name) {
  const file = join(REPOSITORY, `specs/${name}.yaml`);
  const { components, paths } = parse(readFileSync(file, "utf8"));
  const { operationId, responses } = Object.values(paths)[0].get;
  const theirs = `operations["${operationId}"]`;
  const pairs = [
    ...Object.keys(components.schemas).map(
      (schema) => `ours.${schema}, components["schemas"]["${schema}"]`,
    ),
    ...Object.keys(responses).map(
      (status) =>
        `${status === "200" ? "Awaited<Call>" : `Body<${status}>`}, ${theirs}["responses"][${status}]["content"]["application/json"]`,
    ),
    `Parameters<typeof ours.${operationId}>[1]["path"], ${theirs}["parameters"]["path"]`,
  ];
  return `
    import type * as ours from "./${name}/index.js";
    import type { components, operations } from "./${name}/openapi.js";
    ${SAME}
    type Call = ReturnType<typeof ours.${operationId}>;
    type Failure = Extract<Awaited<ReturnType<Call["result"]>>, { ok: false }>["error"];
    type Body<Status, Each = Extract<Failure, { kind: "api" }>> =
      Each extends { status: infer Its; body: infer Found } ? (Status extends Its ? Found : never) : never;
    ${pairs.map((pair) => `true satisfies Same<${pair}>;`).join("\n")}
    false satisfies Same<{ a: { b?: 1; c: 1 }[] }, { a: { c: 1 }[] }>;
    false satisfies Same<any, string>;`;
}

const USAGE = `
import { createClient, isTool, listMcpServerTools } from "./elevenlabs/index.js";

const client = createClient({ auth: { apiKey: "key" }, server: "productionEu" });
const path = { mcp_server_id: "m1" };

// @ts-expect-error: no such server
createClient({ server: "staging" });
// @ts-expect-error: no such scheme
createClient({ auth: { bearerAuth: "key" } });
// @ts-expect-error: the path is required
listMcpServerTools(client, {});
// @ts-expect-error: no such parameter
listMcpServerTools(client, { path, query: { env: "staging" } });

const result = await listMcpServerTools(client, { path }).result();
if (result.ok) {
  result.data.tools[0]?.name satisfies string | undefined;
  // @ts-expect-error: not one of the states
  result.data.tool_approval_statuses?.[0]?.state === "approved";
} else if (result.error.kind === "api" && result.error.status === 422) {
  result.error.body.detail?.[0]?.loc satisfies (string | number)[] | undefined;
} else if (result.error.kind === "http") {
  result.error.text satisfies string;
}

export const nameOf = (value: unknown): string => (isTool(value) ? value.name : "");
`;

it.each([
  ["a browser", {}],
  ["a Node", NODE_PROJECT],
  ["a merely strict", MERELY_STRICT],
])(
  "has types that agree with openapi-typescript's, in %s project",
  (_, options) => {
    const root = workspace({
      ...contentsOf(join(REPOSITORY, "generated")),
      "elevenlabs.ts": agreement("elevenlabs"),
      "runtype.ts": agreement("runtype"),
      "usage.ts": USAGE,
    });
    expect(typeErrors(root, options)).toEqual([]);
  },
);
