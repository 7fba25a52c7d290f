import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { generate } from "../../generator/index.js";
import { SAME } from "../support/same.js";
import { openapi, typeErrors, workspace } from "../support/project.js";

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const string = { type: "string" };
const object = (properties, required = Object.keys(properties)) => ({
  type: "object",
  required,
  properties,
});
const answering = (schema) => ({
  responses: {
    200: { description: "OK", content: { "application/json": { schema } } },
  },
});

/** Generates from `openapi.json`, and compiles `openapi.ts` with pairs of types that must be the same. */
async function expectTypes(files, pairs, options = {}) {
  const root = workspace(files);
  await generate({
    input: join(root, "openapi.json"),
    output: join(root, "client"),
    formatter: "none",
    openapiTypes: true,
    ...options,
    overlays: options.overlays?.map((name) => join(root, name)),
  });
  const text = readFileSync(join(root, "client/openapi.ts"), "utf8");
  const claims = pairs.map((pair) => `true satisfies Same<${pair.join()}>;`);
  const source = `${text}\n${SAME}\nexport type S = components["schemas"];\n`;
  const project = workspace({ "claims.ts": source + claims.join("\n") });
  expect(typeErrors(project)).toEqual([]);
}

it("follows other files, overlays and filters", () =>
  expectTypes(
    {
      "openapi.json": openapi({
        paths: {
          "/pets": { $ref: "paths/pets.json" },
          "/admin": { get: answering(string) },
        },
        components: { schemas: { Pet: { $ref: "models/pet.json" } } },
      }),
      "paths/pets.json": { get: answering({ $ref: "../models/pet.json" }) },
      "models/pet.json": object({ owner: { $ref: "people.json#/Owner" } }),
      "models/people.json": { Owner: object({ name: string }) },
      "overlay.json": {
        overlay: "1.0.0",
        info: { title: "Mend", version: "1" },
        actions: [{ target: "$.components.schemas", update: { Id: string } }],
      },
    },
    [
      ["keyof paths", '"/pets"'],
      ["keyof S", '"Id" | "Owner" | "Pet"'],
      [
        'paths["/pets"]["get"]["responses"][200]["content"]["application/json"]',
        "{ owner: { name: string } }",
      ],
    ],
    { overlays: ["overlay.json"], exclude: ["/admin"] },
  ));

it("gives Swagger 2.0 the shapes of OpenAPI 3", () => {
  const pet = { $ref: "#/definitions/Pet" };
  const responses = { 200: { description: "OK", schema: pet } };
  const spec = {
    swagger: "2.0",
    info: { title: "Old", version: "1" },
    parameters: { n: { name: "n", in: "query", type: "integer" } },
    paths: {
      "/pets": {
        parameters: [{ $ref: "#/parameters/n" }],
        put: {
          operationId: "put",
          parameters: [{ name: "b", in: "body", required: true, schema: pet }],
          responses,
        },
        post: {
          operationId: "post",
          consumes: ["multipart/form-data"],
          parameters: [
            { name: "photo", in: "formData", type: "file", required: true },
          ],
          responses,
        },
      },
    },
    definitions: { Pet: object({ name: { ...string, "x-nullable": true } }) },
  };
  return expectTypes({ "openapi.json": spec }, [
    ['operations["put"]["parameters"]["query"] & {}', "{ n?: number }"],
    [
      'operations["put"]["requestBody"]["content"]',
      '{ "application/json": { name: string | null } }',
    ],
    [
      'operations["post"]["requestBody"]["content"]',
      '{ "multipart/form-data": { photo: string } }',
    ],
  ]);
});

it("keeps what openapi-typescript knows of OpenAPI 3.2", () => {
  const content = { "text/plain": { $ref: "#/components/mediaTypes/Text" } };
  const spec = openapi({
    openapi: "3.2.0",
    paths: {
      "/a": {
        query: answering(string),
        get: { responses: { 200: { description: "OK", content } } },
      },
    },
    components: { mediaTypes: { Text: { schema: string } } },
  });
  return expectTypes({ "openapi.json": spec }, [
    [
      'paths["/a"]["get"]["responses"][200]["content"]',
      '{ "text/plain": string }',
    ],
  ]);
});

it("compiles where openapi-typescript alone would not", () => {
  const get = { operationId: "twice", ...answering(ref("Json")) };
  const schemas = {
    Json: { anyOf: [string, { type: "array", items: ref("Json") }] },
    Pet: { oneOf: [ref("Cat")] },
    Cat: { allOf: [ref("Pet"), true, object({ lives: string })] },
    Node: object({ next: ref("Node"), id: string }, []),
    Id: ref("Node/properties/id"),
    "a/b~100%": object({ "50%": { ...string, title: "@ts-expect-error */" } }),
    Odd: ref("a~1b~0100%25"),
    Defaults: object({ a: { ...string, default: "" } }, []),
    Open: { type: "object" },
  };
  const paths = { "/a": { get }, "/b": { get } };
  return expectTypes(
    { "openapi.json": openapi({ paths, components: { schemas } }) },
    [
      ['S["Json"]', "string | unknown[]"],
      ['S["Pet"]', "{ lives: string }"],
      ['S["Node"]["next"] & {}', 'S["Node"]'],
      ['S["Id"]', "string"],
      ['S["Odd"]', '{ "50%": string }'],
      ['S["Defaults"]', "{ a?: string }"],
      ['S["Open"]', "Record<string, unknown>"],
    ],
  );
});

it("compiles for a discriminator in a recursive schema", () => {
  const tagged = (properties) => ({
    ...object({ kind: string, ...properties }, ["kind"]),
    discriminator: { propertyName: "kind" },
  });
  const schemas = {
    Tree: {
      ...tagged({ parent: { allOf: [ref("Tree")] } }),
      oneOf: [ref("Leaf")],
    },
    Leaf: object({ parent: ref("Tree") }, []),
    Pet: tagged({ friend: ref("Dog") }),
    Dog: { allOf: [ref("Pet")], required: ["friend"] },
    Cat: { allOf: [ref("Pet")], ...object({ kind: string, lives: string }) },
    Animal: tagged({ prey: ref("Mouse") }),
    Mouse: { allOf: [ref("Animal")] },
  };
  return expectTypes({ "openapi.json": openapi({ components: { schemas } }) }, [
    ['(S["Tree"]["parent"] & {})["kind"]', '"Leaf"'],
    ['keyof S["Dog"]', '"kind" | "friend"'],
    ['Omit<S["Cat"], "friend">', '{ kind: "Cat"; lives: string }'],
    ['S["Mouse"]["kind"]', '"Mouse"'],
  ]);
});
