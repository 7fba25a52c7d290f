import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { json, linesOf, list, object, ref, string } from "../diff/support.js";
import { clientFor } from "../support/client.js";
import { load, openapi, typeErrors, writeFiles } from "../support/project.js";

const pathsOf = (...operations) =>
  Object.fromEntries(
    operations.map(([operationId, tag, rest], index) => [
      `/${index}`,
      {
        get: {
          operationId,
          tags: tag && [tag],
          responses: { 200: json(ref("Pet")) },
          ...rest,
        },
      },
    ]),
  );
const schemas = { Pet: object({ name: string }) };

const SPEC = openapi({
  paths: pathsOf(
    [
      "listPets",
      "pets",
      {
        summary: "Lists the pets.",
        parameters: [
          { name: "limit", in: "query", schema: { type: "integer" } },
        ],
        responses: { 200: json(list(ref("Pet"))) },
        "x-pagination": { style: "link" },
      },
    ],
    [
      "getPetPhoto",
      "Pets",
      {
        responses: {
          200: {
            headers: { ETag: { schema: string } },
            content: {
              "application/json": { schema: ref("Pet") },
              "text/plain": { schema: string },
            },
          },
        },
      },
    ],
    ["deletePet", "pets", { deprecated: true }],
    ["newPet", "pets"],
    ["petThen", "pets"],
    ["getPet", "pets"],
    ["getPets", "pets"],
    ["pet", "pets"],
    ["issues/list-for-repo", "issues"],
    ["issues/add-sub-issue", "issues"],
    [
      "Get_v1_voices",
      "other",
      {
        "x-fern-sdk-group-name": ["speech", "voices"],
        "x-fern-sdk-method-name": "get_all",
      },
    ],
    ["enable2fa", "2FA"],
    ["client", "宠物"],
    ["options", "商店"],
    ["ping"],
    ["issues"],
  ),
  components: { schemas: { ...schemas, Sdk: string, ReturnType: string } },
});

let root, api, sdk;
beforeAll(async () => {
  ({ root } = await clientFor(SPEC, { sdk: true }));
  api = load(join(root, "client/sdk.ts"));
  sdk = api.createSdk({
    baseUrl: "http://127.0.0.1",
    async fetch(request) {
      const { pathname, search } = new URL(request.url ?? request);
      const pet = { name: pathname === "/5" ? 5 : pathname + search };
      return Response.json(pathname === "/0" ? [pet] : pet);
    },
  });
});

test("a method is the operation's name less its group's words, where that is free", () => {
  const names = Object.entries(sdk).map(([key, member]) => [
    key,
    Object.keys(member).sort().join(" "),
  ]);
  expect(Object.fromEntries(names)).toEqual({
    pets: "delete getPet getPets getPhoto list listItems listPages new pet petThen",
    issues: "addSubIssue listForRepo",
    speechVoices: "getAll",
    _2Fa: "enable2fa",
    宠物: "client",
    商店: "options",
    ping: "",
    issues_: "",
  });
});

test("a method is its function, with the client given", async () => {
  const { list, listItems } = sdk.pets;
  expect(await list({ query: { limit: 2 } })).toEqual([{ name: "/0?limit=2" }]);
  expect(await sdk.ping().result()).toMatchObject({
    ok: true,
    data: { name: "/14" },
  });
  expect((await listItems().next()).value).toEqual({ name: "/0" });
  const drifted = await sdk.pets.getPet();
  expect(() => drifted.name).toThrow("name");
  await expect(sdk.pets.getPet({ drift: "reject" })).rejects.toMatchObject({
    kind: "invalid-response",
  });
});

test("methods have their functions' types and comments", () => {
  writeFiles(root, {
    "use.ts": `import { createClient, type Pet } from "./client/index.js";
      import { createPetsSdk, createSdk, type Sdk } from "./client/sdk.js";
      const sdk: Sdk = createSdk({ baseUrl: "" });
      export const pets: Pet[] = await createPetsSdk(createClient()).list();
      for await (const pet of sdk.pets.listItems({ query: { limit: 1 } })) pet satisfies Pet;
      export const text: string = await sdk.pets.getPhoto({ accept: "text/plain" });
      export const made: Pet = await sdk.pets.new();
      // @ts-expect-error
      sdk.pets.list({ query: { limit: "1" } });`,
  });
  expect(typeErrors(root)).toEqual([]);
  const text = readFileSync(join(root, "client/sdk/pets.ts"), "utf8");
  expect(text).toMatch(/Lists the pets\.[^}]*?\*\/\s+list\(/);
  expect(text).toMatch(/@deprecated\s+\*\/\s+delete\(/);
});

test("a bundle of one group holds no other", () => {
  const [{ text }] = buildSync({
    stdin: {
      contents: 'export { createIssuesSdk } from "./client/sdk.ts";',
      resolveDir: root,
    },
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
  }).outputFiles;
  expect(text).toContain("listForRepo");
  expect(text).not.toMatch(/listPets|ping|Voices/);
});

test("an API with no operations, and its own ClientOptions, has an SDK", async () => {
  const spec = openapi({ components: { schemas: { ClientOptions: string } } });
  expect(typeErrors((await clientFor(spec, { sdk: true })).root)).toEqual([]);
});

test("diff reports a method that moves", async () => {
  const versions = ["pets", "shop"].map((tag) => ({
    paths: pathsOf(["getPet", tag], ["listPets", "pets"]),
    components: { schemas },
  }));
  expect(await linesOf(...versions, { sdk: true })).toContain(
    "breaking: getPet has its export pets.get in sdk.ts renamed to shop.getPet",
  );
});
