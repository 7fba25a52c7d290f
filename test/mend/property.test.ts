import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { wireCheck } from "../../generator/model/checks/evaluate.js";
import { measuredIssuesOf } from "../../generator/cli/commands/measured-issues.js";
import { mendSpec } from "../../generator/cli/commands/mend/mend.js";
import { Sightings } from "../../generator/cli/commands/mend/sightings.js";
import { DEFAULT_OPTIONS } from "../../generator/project/options.js";
import { readApi } from "../../generator/project/read.js";
import { workspace } from "../support/project.js";
import { object, ref, reportOf, specOf } from "./support.js";

const string = { type: "string" };

function schemasFor(version) {
  const to = (name) => ref(name, version);
  const kind = (value) => ({ ...string, enum: [value] });
  const unions = version !== "2.0" && {
    toy: {
      oneOf: [to("Ball"), to("Rope")],
      discriminator: {
        propertyName: "kind",
        mapping: { Ball: to("Ball").$ref, Rope: to("Rope").$ref },
      },
    },
    meals: {
      type: "array",
      items: {
        oneOf: [
          object({ kind: kind("wet"), grams: { type: "integer" } }),
          object({ kind: kind("dry"), grams: { type: "integer" } }),
        ],
      },
    },
    vet: {
      anyOf: [
        object({ name: string, city: string }),
        object({ phone: string, open: { type: "boolean" } }),
      ],
    },
    chip: { oneOf: [{ ...string, maxLength: 4 }, { type: "integer" }] },
  };
  return {
    Base: object({
      id: { type: "integer", minimum: 1 },
      name: { ...string, minLength: 1 },
    }),
    Mood: { ...string, enum: ["calm", "wild"] },
    Owner: object(
      { mail: { ...string, pattern: "@", maxLength: 9 }, mood: to("Mood") },
      { additionalProperties: false },
    ),
    Bed: object(
      { sort: string },
      { discriminator: version === "2.0" ? "sort" : { propertyName: "sort" } },
    ),
    Basket: { allOf: [to("Bed"), object({ width: { type: "integer" } })] },
    Mat: { allOf: [to("Bed"), object({ width: { type: "integer" } })] },
    Ball: object({ kind: string, size: { type: "number", maximum: 9 } }),
    Rope: object({ kind: string, size: { type: "number" } }),
    Pet: {
      allOf: [
        to("Base"),
        object({
          name: string,
          mood: to("Mood"),
          owner: to("Owner"),
          tags: {
            type: "array",
            items: string,
            minItems: 1,
            uniqueItems: true,
          },
          scores: { type: "object", additionalProperties: { type: "number" } },
          home: { properties: { "it's a.key": string } },
          bed: to("Bed"),
          ...unions,
        }),
        {
          type: "object",
          properties: { young: { type: "array", items: to("Pet") } },
        },
      ],
    },
  };
}

const PET = {
  id: 1,
  name: "Rex",
  mood: "calm",
  owner: { mail: "a@b", mood: "wild" },
  tags: ["a", "b"],
  scores: { run: 1.5 },
  home: { "it's a.key": "x" },
  toy: { kind: "Rope", size: 12 },
  meals: [
    { kind: "wet", grams: 1 },
    { kind: "dry", grams: 2 },
  ],
  vet: { phone: "1", open: true },
  chip: "ab",
  bed: { sort: "Mat", width: 3 },
};
const ANSWER = { ...PET, young: [structuredClone(PET)] };

function pathsIn(value) {
  const members = typeof value === "object" ? Object.entries(value) : [];
  return [
    [],
    ...members.flatMap(([key, member]) =>
      pathsIn(member).map((path) => [key, ...path]),
    ),
  ];
}

const mutation = fc.record({
  path: fc.constantFrom(
    ...pathsIn(ANSWER),
    ["owner", "extra"],
    ["owner", "a@b.example"],
  ),
  value: fc.constantFrom(
    undefined,
    null,
    true,
    0,
    70,
    2.5,
    "",
    "a",
    "something new",
    [],
    [1],
    {},
  ),
});

function mutated(mutations) {
  const top = { body: structuredClone(ANSWER) };
  for (const { path, value } of mutations) {
    const keys = ["body", ...path];
    const holder = keys.slice(0, -1).reduce((at, key) => at?.[key], top);
    if (holder && typeof holder === "object")
      holder[keys.at(-1)] = structuredClone(value);
  }
  return JSON.parse(JSON.stringify(top.body ?? null));
}

async function issuesIn(body, settings) {
  const { plan } = await readApi(settings);
  const [{ schema }] = plan.operations[0].successes[0].contents;
  return measuredIssuesOf(wireCheck(schema, plan.api.definitions), body);
}

test.each(["3.1.0", "3.0.3", "2.0"])(
  "in %s, any mutated answer passes once its report is mended",
  async (version) => {
    const spec = specOf(ref("Pet", version), schemasFor(version), version);
    const settings = {
      ...DEFAULT_OPTIONS,
      input: join(workspace({ "openapi.json": spec }), "openapi.json"),
    };
    let drifted = 0;
    const property = fc.asyncProperty(
      fc.array(mutation, { minLength: 1, maxLength: 3 }),
      async (mutations) => {
        const body = mutated(mutations);
        const issues = await issuesIn(body, settings);
        if (issues.length === 0) return;
        drifted++;
        const reported = new Sightings();
        reported.add(
          reportOf(issues.map((issue) => ({ ...issue, reach: undefined }))),
        );
        const evidence = {
          against: async () => ({ sightings: reported.all, skipped: [] }),
        };
        const out = join(workspace(), "overlay.json");
        const { text, leftovers } = await mendSpec(settings, evidence, out);
        expect(leftovers).toEqual([]);
        writeFileSync(out, text);

        const mended = { ...settings, overlays: [out] };
        expect(
          await issuesIn(body, mended),
          JSON.stringify(issues) + text,
        ).toEqual([]);
        expect(await issuesIn(ANSWER, mended)).toEqual([]);
        expect((await mendSpec(settings, evidence, out)).text).toBe(text);
      },
    );
    await fc.assert(property, { seed: 12, numRuns: 40 });
    expect(drifted).toBeGreaterThan(25);
  },
);
