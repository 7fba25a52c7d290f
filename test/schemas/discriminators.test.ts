import { beforeAll, expect, test } from "vitest";
import { clientOf, object, ref } from "./support.js";

const text = { type: "string" };
const count = { type: "integer" };
const extending = (base, properties = {}) => ({
  allOf: [ref(base), object(properties)],
});
const union = (members, discriminator = {}) => ({
  oneOf: members.map(ref),
  discriminator: { propertyName: "kind", ...discriminator },
});
let api;

beforeAll(async () => {
  ({ api } = await clientOf({
    Pet: { ...object({ kind: text }), discriminator: { propertyName: "kind" } },
    Cat: extending("Pet", { lives: count }),
    Dog: extending("Pet"),
    Lion: extending("Cat"),
    Kitty: ref("Cat"),
    Children: { oneOf: [ref("Cat"), ref("Dog")] },
    Aliased: union(["Kitty", "Dog"], { mapping: { cat: "Cat" } }),
    Descended: union(["Cat", "Dog"], { mapping: { lion: "Lion" } }),
    Other: object({ kind: text }, []),
    Defaulted: union(["Cat", "Other"], { defaultMapping: "Other" }),

    Shape: { ...object({ kind: text }), ...union(["Polygon", "Circle"]) },
    Polygon: { ...extending("Shape"), ...union(["Square", "Kite"]) },
    Circle: extending("Shape"),
    Square: extending("Polygon", { side: count }),
    Kite: extending("Polygon"),

    Left: object({ kind: text, left: count }, ["left"]),
    Right: object({ kind: text, right: count }, ["right"]),
    Side: union(["Left", "Right"]),
    Sealed: { ...object({ wax: text }), additionalProperties: false },
    Letter: union(["Sealed", "Left"]),
    Numbered: object({ kind: count }),
    Coded: union(["Numbered", "Left"]),
  }));
});

test.each([
  [
    "a oneOf of children takes their names from the parent",
    "Children",
    { kind: "Cat", lives: 9 },
    { kind: "Cat" },
  ],
  [
    "a mapping reaches a member through an alias",
    "Aliased",
    { kind: "cat", lives: 9 },
    { kind: "Kitty", lives: 9 },
  ],
  [
    "a mapping may name a member's descendant",
    "Descended",
    { kind: "lion", lives: 9 },
    { kind: "lion" },
  ],
  [
    "that member keeps its own name",
    "Descended",
    { kind: "Cat", lives: 9 },
    { kind: "Lion", lives: 9 },
  ],
  [
    "defaultMapping takes other values",
    "Defaulted",
    { kind: "new" },
    { kind: "Cat" },
  ],
  ["defaultMapping takes an absent tag", "Defaulted", {}, { kind: 1 }],
  [
    "a child that is a parent too has its children's values",
    "Shape",
    { kind: "Square", side: 1 },
    { kind: "Square" },
  ],
  [
    "a tag that is declared optional stays so",
    "Side",
    { left: 1 },
    { kind: "Right", left: 1 },
  ],
  [
    "a member that forbids the property is not lost",
    "Letter",
    { wax: "red" },
    {},
  ],
  [
    "a name is no value for a numeric tag",
    "Coded",
    { kind: 1 },
    { kind: "Numbered" },
  ],
])("%s", (_, name, valid, invalid) => {
  expect([valid, invalid].map((value) => api[`is${name}`](value))).toEqual([
    true,
    false,
  ]);
});
