import { expect, test } from "vitest";
import { compilePattern } from "../../generator/spec/idioms/foreign-patterns.js";
import { clientOf } from "./support.js";

const raw = String.raw;

test.each([
  [raw`\A[a-z]+\z`, "oak", "Aoakz"],
  [raw`^\d+\Z`, "12", "12Z"],
  [raw`^[\p{L}\_\- ]+$`, "Åsa-Li_", "p{L}"],
  [raw`^[\w-.]+\p{Lu}$`, "a-.Ø", "a/Ø"],
  [raw`^\pL\p{Alnum}\p{IsGreek}\p{Han}$`, "é1λ中", "pL1a中"],
  [raw`^\P{Digit}$`, "a", "1"],
  [raw`^[[:alpha:]_][^[:space:]]$`, "é!", "a "],
  [raw`^[^[:alpha:]]+$`, "é1", "a"],
  [raw`^[^[:punct:][:space:]]+$`, "a€\u00a0", "a$"],
  [raw`\A\P{Alpha}[^\p{Alnum}]$`, "éé", "éa"],
  [raw`^(?!(a|[[:upper:]]))[[:alpha:]]+$`, "Éé", "Eé"],
  [raw`^(?![^[:alpha:]]).$`, "é", "1"],
  [raw`^\Qa.b-[c]\E+$`, "a.b-[c]]", "aXb-[c]"],
  [raw`^(?P<twice>\w)(?P=twice)$`, "aa", "ab"],
  [raw`^a{,2}$`, "aa", "a{,2}"],
  [raw`^\x{e9}\U0001F600\e$`, "é😀\x1b", "xUe"],
  [raw`/^[a-z]+$/`, "oak", "/oak/"],
])("%s is translated", (source, valid, invalid) => {
  const { pattern, isTranslated } = compilePattern(source);
  expect([isTranslated, pattern.test(valid), pattern.test(invalid)]).toEqual([
    true,
    true,
    false,
  ]);
});

test.each([
  raw`^\h+$`,
  raw`\Ga\R`,
  raw`(?i)oak`,
  raw`(?i:oak)`,
  raw`/^oak$/i`,
  raw`a++`,
  raw`^\0101$`,
  raw`[a-z&&[^aeiou]]`,
  raw`[a-z-[aeiou]]`,
  raw`[]a]`,
  raw`\p{InBasicLatin}`,
  raw`[[:graph:]]`,
  raw`[[:^digit:]]`,
  raw`[\P{Alnum}]`,
])("%s is left unchecked", (source) => {
  expect(compilePattern(source)).toBeUndefined();
});

test.each([
  raw`^\\A\\z$`,
  raw`^[\w-.]+\@\_$`,
  raw`^\[[a-z]+]$`,
  raw`^\p{Script=Greek}\u{1F600}$`,
  raw`^\/a\/{id}$`,
  raw`(?<n>a)\k<n>(?:b)`,
])("%s is JavaScript's own", (source) => {
  const { pattern, isTranslated } = compilePattern(source);
  expect([pattern.source, isTranslated]).toEqual([source, false]);
});

test("a pattern that spells out the halves of a character matches it", () => {
  const { pattern } = compilePattern(raw`^[\uD800-\uDBFF][\uDC00-\uDFFF]$`);
  expect([pattern.test("😀"), pattern.test("ab")]).toEqual([true, false]);
});

test("keys under a pattern that is not checked are not taken for additional ones", async () => {
  const patternProperties = { "(?i)^x-": { type: "string" } };
  const { api, diagnostics } = await clientOf({
    Closed: { type: "object", patternProperties, additionalProperties: false },
    Composed: { allOf: [{ patternProperties }], unevaluatedProperties: false },
  });
  expect([api.isClosed({ "X-a": "" }), api.isComposed({ "X-a": "" })]).toEqual([
    true,
    true,
  ]);
  expect(diagnostics.map(({ code }) => code)).toEqual(["invalid-pattern"]);
});
