import { beforeAll, expect, test } from "vitest";
import { typeErrors, writeFiles } from "../support/project.js";
import { clientOf, object, ref } from "./support.js";

const text = { type: "string" };
const extending = (base, properties) => ({
  allOf: [ref(base), object(properties, [])],
});
let api, root;

beforeAll(async () => {
  ({ api, root } = await clientOf({
    Pet: {
      ...object({ kind: text }),
      discriminator: {
        propertyName: "kind",
        mapping: { cat: "Cat", kitten: "Cat", dog: ref("Dog").$ref },
      },
    },
    Cat: extending("Pet", { lives: { type: "integer" } }),
    Dog: extending("Pet", { bark: text }),
    Fish: object({ kind: { const: "fish" } }),
    Mammal: { oneOf: [ref("Cat"), ref("Dog")] },
    Named: {
      oneOf: [ref("Cat"), ref("Dog")],
      discriminator: { propertyName: "kind", mapping: { hound: "Dog" } },
    },
    Animal: {
      oneOf: [ref("Named"), ref("Fish")],
      discriminator: { propertyName: "kind" },
    },
    Page: object({ data: { type: "array" } }),
    PetPage: extending("Page", { data: { type: "array", items: ref("Pet") } }),
    MaybePet: { allOf: [ref("Pet"), { nullable: true }] },
  }));
});

test("a union of children uses their parent's mapping", () => {
  expect(
    ["kitten", "dog", "Cat"].map((kind) => api.isMammal({ kind })),
  ).toEqual([true, true, false]);
});

test("a union's own mapping wins over the parent's", () => {
  expect(["cat", "hound", "dog"].map((kind) => api.isNamed({ kind }))).toEqual([
    true,
    true,
    false,
  ]);
});

test("a member that is a union itself has the tags of its members", () => {
  expect(
    ["hound", "fish", "Named"].map((kind) => api.isAnimal({ kind })),
  ).toEqual([true, true, false]);
});

test("a member of allOf that says only nullable allows null", () => {
  expect([api.isMaybePet(null), api.isMaybePet({})]).toEqual([true, false]);
});

test("the types narrow, and a refined array has its own items", () => {
  writeFiles(root, {
    "usage.ts": `import type { Animal, PetPage } from "./client/index.js";
      export const bark = (animal: Animal) => (animal.kind === "hound" ? animal.bark : undefined);
      export const kinds = (page: PetPage): string[] => page.data.map((pet) => pet.kind);`,
  });
  expect(typeErrors(root)).toEqual([]);
});
