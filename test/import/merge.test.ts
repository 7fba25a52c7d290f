import { expect, test } from "vitest";
import { fencePage, imported, listPage, page, ref } from "./support.js";

const PAGES = ["create-parcel", "list-scans", "mintlify", "readme"].map(page);

function returning(path, operationId, schemas) {
  const content = {
    "application/json": { schema: ref(Object.keys(schemas)[0]) },
  };
  const get = {
    operationId,
    responses: { 200: { description: "OK", content } },
  };
  return fencePage({ paths: { [path]: { get } }, components: { schemas } });
}

test("pages of every form make one spec", async () => {
  const { spec, schemas, warnings } = await imported(...PAGES);
  expect(warnings).toEqual([]);
  expect(
    Object.keys(schemas).filter((name) => name.endsWith("Address")),
  ).toEqual(["Address", "GetDepotsAddress"]);
  // The Japanese and the French page have one recursive address.
  expect(schemas.Address.properties.forward_to).toEqual(ref("Address"));
  expect(
    schemas.ListerLesPassagesResponse.properties.scans.items.properties.place,
  ).toEqual(ref("Address"));
  expect(schemas.GetDepotsAddress.properties).toEqual({
    docks: { type: ["integer", "null"], exclusiveMinimum: 0 },
    nullable: { type: "boolean" },
  });

  const { paths, components } = spec;
  expect(paths["/couriers/{id}"].get.operationId).toBe("getCouriers");
  expect(paths["/depots/{id}"].get).toMatchObject({
    operationId: "getDepots",
    servers: [{ url: "https://depots.parcels.test" }],
    security: [{ GetDepotsApiKey: [] }],
  });
  const [scheme] = Object.keys(paths["/scans"].get.security[0]);
  expect(components.securitySchemes[scheme].name).toBe("X-Parcel-Key");
  expect(components.securitySchemes.GetDepotsApiKey.name).toBe("key");
  // A page that names no credential gets none from the others.
  expect(paths["/couriers/{id}"].get.security ?? spec.security).toBeUndefined();
});

test("neither the order of the pages nor a repeated page changes the spec", async () => {
  const { spec } = await imported(...PAGES);
  const again = await imported(...PAGES.toReversed(), PAGES[0]);
  expect(JSON.stringify(again.spec)).toBe(JSON.stringify(spec));
  expect(again.warnings).toEqual([]);
});

test("one file may hold many pages", async () => {
  const { spec } = await imported(...PAGES);
  expect((await imported(PAGES.join("\n"))).spec).toEqual(spec);
});

test("schemas that differ only in what they refer to are kept apart", async () => {
  const list = { type: "array", items: ref("Item") };
  const { schemas } = await imported(
    returning("/a", "listA", { List: list, Item: { type: "string" } }),
    returning("/b", "listB", { List: list, Item: { type: "integer" } }),
  );
  expect(schemas).toEqual({
    List: list,
    Item: { type: "string" },
    ListBList: { type: "array", items: ref("ListBItem") },
    ListBItem: { type: "integer" },
  });
});

test("a variant that is renamed keeps its tag", async () => {
  const cat = { type: "object", properties: { kind: { type: "string" } } };
  const pet = { oneOf: [ref("Cat")], discriminator: { propertyName: "kind" } };
  const { schemas } = await imported(
    returning("/a", "a", { Cat: { type: "string" } }),
    returning("/b", "b", { Pet: pet, Cat: cat }),
  );
  expect(schemas.Pet.discriminator.mapping).toEqual({ Cat: ref("BCat").$ref });
});

test("of two pages for one endpoint, the first is kept", async () => {
  const pages = ["string", "integer"].map((type) =>
    listPage("GET /a", `## Response\n\n### 200\n\n- \`a\` (${type}, required)`),
  );
  const { schemas, warnings } = await imported(...pages);
  expect(Object.values(schemas)).toMatchObject([
    { properties: { a: { type: "string" } } },
  ]);
  expect(warnings).toEqual(["3 repeated-endpoint"]);
});
