import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generate } from "../../generator/index.js";
import { integer, json, list, object, string } from "../paging/support.js";
import { cli } from "../support/command.js";
import { openapi, typeErrors, workspace } from "../support/project.js";
import { read } from "../support/read.js";

const SHORT = { names: "short" };
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const inline = json(object({ name: string }));

/** Each operation is a route, an id and any other fields. */
function specOf(operations, schemas = {}, parts = {}) {
  const paths = {};
  for (const [route, operationId, rest] of operations) {
    const [method, path] = route.split(" ");
    const parameters = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
      name,
      in: "path",
      required: true,
      schema: string,
    }));
    (paths[path] ??= {})[method.toLowerCase()] = {
      operationId,
      parameters,
      responses: { 204: { description: "Done" } },
      ...rest,
    };
  }
  return openapi({ paths, components: { schemas }, ...parts });
}

const named = (...names) =>
  Object.fromEntries(names.map((name) => [name, object({ id: integer })]));

const fern = (group, method) => ({
  "x-fern-sdk-group-name": group,
  "x-fern-sdk-method-name": method,
});

async function namesOf(spec, options = SHORT) {
  const { plan, codes } = await read(spec, options);
  return {
    codes,
    plan,
    calls: Object.fromEntries(
      plan.operations.map((one) => [one.id ?? one.path, one.names.call]),
    ),
    types: Object.fromEntries(
      plan.definitions.map(({ name, names }) => [name, names.type]),
    ),
  };
}

describe("short names", () => {
  const OVERRIDE = "x-speakeasy-name-override";
  it.each([
    ["petsPhotosList", "GET /a", "x", fern(["pets", "photos"], "list")],
    ["textToSpeechConvert", "GET /a", "x", fern("text_to_speech", "convert")],
    ["listPolicies", "GET /a", "x", fern("policy", "listPolicies")],
    ["ping", "GET /a", "x", fern(undefined, "ping")],
    ["petsAdopt", "GET /a", "adopt", fern("pets")],
    ["plain", "GET /a", "plain", fern({ odd: true }, [])],
    [
      "aBList",
      "GET /a",
      "x",
      { "x-speakeasy-group": "a.b", [OVERRIDE]: "list" },
    ],
    ["petsList", "GET /a", "x", { tags: ["pets"], [OVERRIDE]: "list" }],
    ["readPet", "GET /v1/pet-list/{id}", "read_pet_v1_pet_list__id__get"],
    ["root", "GET /", "root__get"],
    ["shopPetsDelete", "DELETE /v1/pets", "shop_pets_delete"],
    ["petsFindAll", "GET /a", "PetsController_findAll"],
    ["createPet", "GET /a", "PetsController_createPet"],
    ["petIndex", "GET /a", "ShopWeb.PetController.index"],
    ["listPets", "GET /a", "shop.controllers.pets.list_pets"],
    ["getShelf", "GET /a", "ShelfService_GetShelf"],
    ["petsGetAll", "GET /a", "Pets_GetAll"],
    ["getPet", "GET /a", "getPetUsingGET_1"],
    ["petFindAll", "GET /a", "findAll_1", { tags: ["pet-controller"] }],
    ["getIngressController", "GET /a", "getIngressController"],
    ["keysDelete", "DELETE /v1/keys/{id}", "delete"],
    ["listVpcs", "GET /a", "list_VPCs"],
    ["listIpv6Addresses", "GET /a", "List_IPv6_addresses"],
    ["getUrlAsText", "GET /a", "get_URLAsText"],
    ["getPetsPhotosById", "GET /api/v2/pets/{petId}/photos/{id}"],
  ])("give %s for %s %s", async (name, ...operation) => {
    const { calls, codes } = await namesOf(specOf([operation]));
    expect(Object.values(calls)).toEqual([name]);
    expect(codes).toEqual([]);
  });

  it("follow Speakeasy's patterns at the root", async () => {
    const rules = ["(?P<go>x)", "^fetch"].map((operationId) => ({
      operationId,
      methodNameOverride: "get",
    }));
    const operations = [["GET /a", "fetchOne", { tags: ["pets"] }]];
    const { calls } = await namesOf(
      specOf(operations, {}, { [OVERRIDE]: rules }),
    );
    expect(calls).toEqual({ fetchOne: "petsGet" });
  });

  it("drop namespaces and assemblies, as far as that keeps types apart", async () => {
    const assembly =
      "Shop.Core, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null";
    const expected = {
      [`Shop.Page\`1[[Shop.Models.Toy, ${assembly}]]`]: "PageToy",
      [`Shop.Pair\`2[[System.Int32, ${assembly}],[Shop.List\`1[[Shop.Toy, ${assembly}]], ${assembly}]]`]:
        "PairInt32ListToy",
      "Shop.Batch`1[[Shop.Order, Shop.Core]]": "BatchOrder",
      "Shop.Models.Toy+Kind": "ToyKind",
      "Shop.Billing.Address": "BillingAddress",
      "Shop.Shipping.Address": "ShippingAddress",
      Pet: "Pet",
      "Shop.Legacy.Pet": "LegacyPet",
      shop__models__Owner: "Owner",
      "checkout.session": "CheckoutSession",
      "api.v2010.call.call_event": "CallEvent",
      "Shop.ApiClient": "ShopApiClient",
    };
    const { types } = await namesOf(
      specOf([], named(...Object.keys(expected))),
    );
    expect(types).toEqual(expected);
  });

  it("name a part that is referred to after its owner", async () => {
    const body =
      "#/paths/~1v1~1pets/get/responses/200/content/application~1json/schema";
    const spec = specOf(
      [
        [
          "GET /v1/pets",
          "x",
          {
            ...fern("pets", "list"),
            responses: { 200: json(object({ next: string })) },
          },
        ],
      ],
      {
        "Shop.Models.Pet": object({ name: string }),
        Both: object({
          a: { $ref: `${body}/properties/next` },
          b: ref("Shop.Models.Pet/properties/name"),
        }),
      },
    );
    expect(Object.values((await namesOf(spec)).types)).toEqual([
      "Both",
      "Pet",
      "PetName",
      "PetsListResponse",
      "PetsListResponses200Next",
    ]);
  });

  const BODY = "Body_Add_a_pet_to_the_shop_v1_pets_post";
  const RIVALS = [
    [
      "POST /v1/pets",
      "add_v1_pets_post",
      {
        ...fern("pets", "create"),
        requestBody: json(ref(BODY)),
        responses: { 200: inline },
      },
    ],
    ["GET /cats", "list_cats", fern("animals", "list")],
    ["GET /dogs", "list_dogs", fern("animals", "list")],
    ["PUT /files#copy", "copy_file", { requestBody: inline }],
    [
      "PUT /files#move",
      "move_file",
      { requestBody: json(object({ to: string })) },
    ],
    ["GET /vpcs", "vpcs", { tags: ["VPCs"] }],
  ];
  const SCHEMAS = {
    ...named(BODY, "VPCsPage", "Body_Old_call_v1_gone__id__put"),
    "Toy-Input": { ...string, "x-fern-type-name": "Plaything" },
    "Toy-Output": { ...string, "x-fern-type-name": "Plaything" },
  };

  it("give a contested name to nobody, name bodies after their function, and do not depend on order", async () => {
    const { calls, types, plan } = await namesOf(specOf(RIVALS, SCHEMAS));
    expect(calls).toMatchObject({
      list_cats: "listCats",
      list_dogs: "listDogs",
    });
    expect(Object.values(types)).toEqual([
      "CopyFileBody",
      "MoveFileBody",
      "OldCallBody",
      "PetsCreateBody",
      "PetsCreateResponse",
      "PlaythingInput",
      "PlaythingOutput",
      "VPCsPage",
    ]);
    expect(plan.definitions.at(-1).names.schema).toBe("vpcsPageSchema");
    expect(plan.operations.at(-1).module).toBe("operations/vpcs");

    const reversed = Object.fromEntries(Object.entries(SCHEMAS).reverse());
    const other = await namesOf(specOf(RIVALS.toReversed(), reversed));
    expect([other.calls, other.types]).toEqual([calls, types]);
  });

  it.each([undefined, { operation: () => undefined, schema: (name) => name }])(
    "are off with names: %o",
    async (names) => {
      const { calls, types, plan } = await namesOf(specOf(RIVALS, SCHEMAS), {
        names,
      });
      expect(calls.add_v1_pets_post).toBe("addV1PetsPost");
      expect(types[BODY]).toBe("BodyAddAPetToTheShopV1PetsPost");
      expect(plan.operations.at(-1).module).toBe("operations/vp-cs");
    },
  );

  it("compile, with the other outputs", async () => {
    const root = workspace({ "api.json": specOf(RIVALS, SCHEMAS) });
    const [input, output] = ["api.json", "api"].map((name) => join(root, name));
    await generate({ input, output, ...SHORT, formatter: "none", mocks: true });
    expect(typeErrors(root)).toEqual([]);
  });
});

describe("naming functions", () => {
  const PET = object({ id: { ...integer, readOnly: true }, name: string });
  const SPEC = specOf(
    [
      [
        "POST /pets",
        "PetsController_add",
        {
          tags: ["pets"],
          requestBody: json(ref("PetDto")),
          responses: { 200: inline },
        },
      ],
      ["GET /pets", "other"],
    ],
    { PetDto: PET },
  );

  it("get the name so far with its facts, and derived names follow", async () => {
    const seen = [];
    const noting = (rename) => (name, facts) => {
      seen.push([name, facts]);
      return rename(name);
    };
    const { plan } = await namesOf(SPEC, {
      names: {
        base: "short",
        operation: noting((name) => (name === "petsAdd" ? "adopt" : undefined)),
        schema: noting((name) => name.replace(/Dto$/, "")),
      },
    });
    expect([...plan.clientNames]).toEqual(
      expect.arrayContaining([
        "adopt",
        "AdoptOptions",
        "AdoptResponse",
        "other",
        "Pet",
        "PetInput",
        "isPet",
      ]),
    );
    expect(seen).toEqual([
      ["PetDto", { id: "PetDto" }],
      ["other", { id: "other", method: "GET", path: "/pets", tags: [] }],
      [
        "petsAdd",
        {
          id: "PetsController_add",
          method: "POST",
          path: "/pets",
          tags: ["pets"],
        },
      ],
      ["AdoptResponse", { id: undefined }],
    ]);
  });

  it.each(["same", "delete", "createClient"])(
    "warn where %s cannot be had",
    async (name) => {
      const { codes, calls } = await namesOf(SPEC, {
        names: { operation: () => name },
      });
      expect(codes).toContain("renamed");
      expect(calls.PetsController_add).toBe("petsControllerAdd");
    },
  );

  it.each([
    [() => "a; b", "returned 'a; b'"],
    [() => "string", "returned 'string'"],
    [async () => "Pet", "returned Promise"],
    [() => JSON.parse("{"), "threw SyntaxError"],
  ])("refuse a result that is no name (%#)", async (schema, message) => {
    const { diagnostics, plan } = await read(SPEC, { names: { schema } });
    expect(plan).toBeUndefined();
    expect(
      diagnostics.map(({ code, message }) => `${code} ${message}`),
    ).toContainEqual(
      expect.stringContaining(
        `invalid-name For \`PetDto\`, names.schema ${message}`,
      ),
    );
  });
});

describe("what follows the names", () => {
  const listing = (method) => ({
    ...fern("pets", method),
    parameters: [{ name: "page", in: "query", schema: integer }],
    responses: { 200: json(list) },
  });
  const spec = (method) =>
    specOf([
      ["GET /pets", "get_pets", listing(method)],
      ["GET /toys", "toys"],
    ]);
  const rule = { style: "page", parameter: "page" };

  it.each(["petsList", "get_pets", "GET /pets"])(
    "a paging rule under %s",
    async (key) => {
      const { plan } = await namesOf(spec("list"), {
        ...SHORT,
        pagination: { [key]: rule },
      });
      expect(plan.operations[0].names.items).toBe("petsListItems");
    },
  );

  it("a rule for no function is an error, unless a filter may have dropped that function", async () => {
    const options = { ...SHORT, pagination: { petsList: rule } };
    expect((await read(spec("all"), options)).codes).toEqual([
      "invalid-pagination",
    ]);
    expect(
      (await read(spec("list"), { ...options, include: ["toys"] })).codes,
    ).toEqual(["ignored-pagination"]);
  });

  it("diff", async () => {
    const root = workspace({
      "old.json": spec("list"),
      "new.json": spec("all"),
    });
    const diff = (...flags) =>
      cli(root, ["diff", "old.json", "new.json", ...flags]);
    expect((await diff("--names", "short")).stdout).toMatch(
      /petsList.* was renamed to petsAll/,
    );
    expect((await diff()).stdout).not.toContain("renamed");
  });
});
