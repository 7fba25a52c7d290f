import { join } from "node:path";
import { QueryClient } from "@tanstack/query-core";
import { beforeAll, expect, test } from "vitest";
import { integer, json, object, string } from "../diff/support.js";
import { clientFor } from "../support/client.js";
import { load, openapi } from "../support/project.js";
import { errorsWith } from "./support.js";

const get = (operationId, variables = {}) => ({
  get: {
    operationId,
    parameters: Object.entries(variables).map(([name, schema]) => ({
      name,
      in: "path",
      required: true,
      schema,
    })),
    responses: { 200: json(string) },
  },
});
const post = (operationId, status = 200) => ({
  post: {
    operationId,
    requestBody: json(object({ text: string })),
    responses: { [status]: json(string) },
  },
});

const SPEC = openapi({
  paths: {
    "/pets": get("listPets"),
    "/pets/{id}": get("getPet", { id: integer }),
    "/pets/{pet_id}/photos/{id}": get("getPhoto", {
      id: integer,
      pet_id: string,
    }),
    "/petshops": get("listShops"),
    "/pets/search": post("petsByText"),
    "/a": post("searchOwners"),
    "/b": post("getOrCreateOwner"),
    "/c": post("listForSale", 201),
    "/d": post("quote"),
    "/e": post("feed"),
  },
});

let root, api, diagnostics, client;
const sent = [];
beforeAll(async () => {
  ({ root, diagnostics } = await clientFor(SPEC, {
    fieldNames: "camelCase",
    tanstackQuery: { queries: ["quote", "quota"] },
  }));
  api = load(join(root, "client/index.ts"), join(root, "client/queries.ts"));
  const fetch = async (...request) => {
    sent.push(await new Request(...request).text());
    return Response.json("ok");
  };
  client = api.createClient({
    baseUrl: "http://127.0.0.1",
    cacheScope: "ada",
    fetch,
  });
});

test("a POST that only reads is also a query, keyed by its body", async () => {
  const posts = [
    "petsByText",
    "searchOwners",
    "getOrCreateOwner",
    "listForSale",
    "quote",
    "feed",
  ];
  expect(posts.filter((name) => api[`${name}Query`])).toEqual([
    "petsByText",
    "searchOwners",
    "quote",
  ]);
  expect(posts.filter((name) => api[`${name}Mutation`])).toEqual(posts);
  const cache = new QueryClient({
    defaultOptions: { queries: { staleTime: Infinity } },
  });
  for (const text of "aba")
    await cache.fetchQuery(api.quoteQuery(client, { body: { text } }));
  expect(sent).toEqual(['{"text":"a"}', '{"text":"b"}']);
  expect(diagnostics).toMatchObject([
    { code: "unmatched-filter", mend: expect.stringContaining("quote") },
  ]);
});

test.each([
  [["/"], "list 1 2 photo search shops"],
  [["/pets"], "list 1 2 photo search"],
  [["/pets/{id}"], "1 2 photo"],
  [["/pets/{id}", 1], "1 photo"],
  [["/pets/{pet_id}/photos/{id}", 1n, 2], "photo"],
  [["/pets/{pet_id}/photos", 2], ""],
])(
  "a resource's filter invalidates what lies at or below it: %s",
  async (resource, expected) => {
    const keys = {
      list: api.listPetsQueryKey(client),
      1: api.getPetQueryKey(client, { path: { id: 1 } }),
      2: api.getPetQueryKey(client, { path: { id: 2 } }),
      photo: api.getPhotoQueryKey(client, { path: { petId: "1", id: 2 } }),
      search: api.petsByTextQueryKey(client, { body: { text: "a" } }),
      shops: api.listShopsQueryKey(client),
      otherUser: api.listPetsQueryKey({ ...client, cacheScope: "bob" }),
      foreign: ["pets"],
    };
    const cache = new QueryClient();
    for (const key of Object.values(keys)) cache.setQueryData(key, "");
    await cache.invalidateQueries(api.resourceFilter(client, ...resource));
    const stale = Object.keys(keys).filter(
      (name) => cache.getQueryState(keys[name]).isInvalidated,
    );
    expect(stale.sort()).toEqual(expected.split(" ").filter(Boolean).sort());
  },
);

test("a filter takes only the API's paths", () => {
  const code = `import { QueryClient } from "@tanstack/query-core";
    import { createClient } from "./client/index.js";
    import { resourceFilter } from "./client/queries.js";
    new QueryClient().invalidateQueries({ ...resourceFilter(createClient(), "/pets/{id}", 1), type: "active" });
    // @ts-expect-error
    resourceFilter(createClient(), "/pest");`;
  expect(errorsWith(root, code)).toEqual([]);
});
