// `impact` and `include: "used"` follow the SDK's methods, and a plugin's exports.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { integer, json, list, object, ref, string } from "../diff/support.js";
import { repository, TSCONFIG } from "../impact/support.js";
import { cli, contentsOf } from "../support/command.js";
import {
  openapi,
  typeErrors,
  workspace,
  writeFiles,
} from "../support/project.js";

function specOf({
  maximum = 50,
  name = "name",
  tag = "orders",
  url = "https://a.example",
} = {}) {
  const get = (operationId, group, rest) => ({
    get: {
      operationId,
      tags: group && [group],
      responses: { 200: json(ref("Pet")) },
      ...rest,
    },
  });
  return openapi({
    servers: [{ url }],
    paths: {
      "/pets": get("listPets", "pets", {
        parameters: [
          { name: "limit", in: "query", schema: { ...integer, maximum } },
        ],
        responses: { 200: json(list(ref("Pet"))) },
        "x-pagination": { style: "link" },
      }),
      "/pet": get("getPet", "pets"),
      "/orders": get("listOrders", "orders"),
      "/order": get("getOrder", tag),
      "/ping": get("ping"),
    },
    components: { schemas: { Pet: object({ [name]: string }) } },
  });
}

const configOf = (options = "") => `const calls = {
  name: "calls",
  emit(api, files) {
    const file = files.add("extra/calls.ts");
    for (const one of api.operations)
      file.print(\`export const \${one.name}Now = (options?: \${file.use(one.optionsType)}) => \${file.use(one.function)}(\${file.use(api.createClient)}({ baseUrl: "" }), options);\`);
    file.print(\`export const count = \${api.operations.length};\`);
  },
};
export default { apis: [{ input: "spec.json", output: "src/api", formatter: "none", sdk: true, plugins: [calls], ${options} }] };`;

const SDK =
  'import { createSdk } from "./api/sdk.js"; export const sdk = createSdk();';

test("impact finds the lines that use a method, or a plugin's export", async () => {
  const app = [
    SDK,
    "sdk.pets.list({ query: { limit: 40 } });",
    "sdk.pets.list({ query: { limit: 10 } });",
    "for await (const pet of sdk.pets.listItems()) console.log(pet.name);",
    "const { orders } = sdk;",
    "orders.get();",
    "orders.list();",
    'import { listPetsNow, pingNow } from "./api/extra/calls.js";',
    "listPetsNow({ query: { limit: 45 } });",
    "export const { name } = await pingNow();",
  ];
  const root = await repository({
    "spec.json": specOf(),
    "tsconfig.json": TSCONFIG,
    "wireproof.config.ts": configOf(),
    "src/app.ts": app.join("\n"),
  });
  writeFiles(root, {
    "spec.json": specOf({
      maximum: 30,
      name: "title",
      tag: "shop",
      url: "https://b.example",
    }),
  });
  const { stdout, stderr } = await cli(root, ["impact", "--format=json"]);
  expect(stderr).toBe("");
  const found = JSON.parse(stdout).apis[0].changes.map(
    ({ field, message, uses }) =>
      `${uses.map(({ line }) => line)}: ${field} ${message}`,
  );
  expect(found.sort()).toEqual([
    expect.stringMatching(/^1: .*the default, at https:..b.example/),
    expect.stringMatching(/^1: .*was removed/),
    expect.stringMatching(/^2,9: query.limit maximum/),
    expect.stringMatching(/^4,10: name was removed/),
    expect.stringMatching(
      /^6: .*orders.get in sdk.ts renamed to shop.getOrder/,
    ),
  ]);
});

function project(app) {
  return workspace({
    "spec.json": specOf(),
    "tsconfig.json": TSCONFIG,
    "wireproof.config.ts": configOf('include: "used"'),
    ...app,
  });
}

const functionsIn = (root) =>
  Object.values(contentsOf(join(root, "src/api/operations")))
    .flatMap((text) =>
      text.match(/(?<=^export function )\w+\b(?<!Items|Pages)/gm),
    )
    .sort()
    .join(" ");

test.each([
  [
    `${SDK} sdk.pets.listItems(); sdk?.orders["get"](); sdk.ping();`,
    "getOrder listPets ping",
  ],
  [`${SDK} const { pets } = sdk; pets.list();`, "listPets"],
  [`${SDK} const { pets } = sdk; pets[name]();`, "getPet listPets"],
  [
    `${SDK} export const call = (name: "get") => sdk.pets[name]();`,
    "getPet listPets",
  ],
  [
    'import type { OrdersSdk } from "./api/sdk.js"; export const call = ({ list }: OrdersSdk) => list();',
    "listOrders",
  ],
  ['export { createOrdersSdk } from "./api/sdk/orders.js";', "getOrder"],
  ['export { getPetNow } from "./api/extra/calls.js";', "getPet"],
  [
    'export { count } from "./api/extra/calls.js";',
    "getOrder getPet listOrders listPets ping",
  ],
])('include: "used" keeps what %s needs', async (app, functions) => {
  const root = project({ "src/app.ts": app });
  expect((await cli(root, ["generate"])).status).toBe(0);
  expect(functionsIn(root)).toBe(functions);
  expect((await cli(root, ["generate", "--check"])).status).toBe(0);
});

test("a method counts in a file that does not import the client, and keeps its name", async () => {
  const root = project({
    "src/sdk.ts": SDK,
    "src/app.ts": 'import { sdk } from "./sdk.js"; sdk.orders.list();',
  });
  await cli(root, ["generate"]);
  expect(functionsIn(root)).toBe("listOrders");
  expect(readFileSync(join(root, "src/api/sdk.ts"), "utf8")).not.toContain(
    "pets",
  );
  expect(typeErrors(join(root, "src"))).toEqual([]);
});
