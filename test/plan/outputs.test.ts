import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { exportedConstant } from "../../generator/kit/files/constant.js";
import { emitFiles } from "../../generator/kit/files/emit.js";
import { functionOf } from "../../generator/kit/files/symbols.js";
import { loadOutputs, OUTPUTS } from "../../generator/outputs/index.js";
import { eachOperation } from "../../generator/plan/names/entries.js";
import { readApi } from "../../generator/project/read.js";
import { list, listing, specOf, string } from "../paging/support.js";
import { workspace } from "../support/project.js";

const plain = listing(string);
const SPEC = specOf({ list: plain, listAlias: plain, createAliases: plain });

async function filesOf(spec, options, ...extraOutputs) {
  const root = workspace({ "openapi.json": spec });
  const settings = resolveSettings(
    { input: join(root, "openapi.json"), output: ".", ...options },
    root,
  );
  const outputs = [...(await loadOutputs(settings)), ...extraOutputs];
  const { plan } = await readApi(settings, { outputs });
  const files = {};
  for await (const [name, draft] of emitFiles(plan, outputs))
    files[name] = draft;
  return files;
}

const aliases = eachOperation(({ names }) => `${names.call}Alias`);
const aliasing = {
  entry: "aliases",
  claims: () => ["createAliases", aliases],
  emit(plan, kit) {
    const module = kit.module("aliases");
    for (const operation of plan.operations) {
      const call = module.use(functionOf(operation));
      module.add(exportedConstant(kit.nameOf(aliases, operation), call));
    }
  },
};

test("an entry's names are a scope of their own, where the client's give way", async () => {
  const [, ...constants] = (await filesOf(SPEC, {}, aliasing))["aliases.ts"];
  expect(
    constants.map(
      ({ declarations: [{ name, initializer }] }) => `${name} = ${initializer}`,
    ),
  ).toEqual([
    "createAliasesAlias = createAliases_",
    "listAlias = list",
    "listAliasAlias = listAlias_",
  ]);
});

const OPTIONS = [...new Set(OUTPUTS.flatMap(({ option = [] }) => option))];

test.each(["handlers", "operations"])(
  "turning an output on changes no other file of the golden case %s",
  async (name) => {
    const folder = join(import.meta.dirname, "../golden", name, "input");
    const spec = parse(readFileSync(join(folder, "openapi.yaml"), "utf8"));
    // `jsonSchemas` is the exception: it takes the Standard Schemas out of the validators.
    const filesWith = (options) =>
      filesOf(
        spec,
        Object.fromEntries(
          [...options, "jsonSchemas"].map((one) => [one, true]),
        ),
      );
    const all = await filesWith(OPTIONS);
    // Each file is the same alone as beside all the others.
    for (const options of [[], ...OPTIONS.map((one) => [one])]) {
      for (const [path, draft] of Object.entries(await filesWith(options))) {
        if (path.startsWith("runtime/")) continue;
        expect(draft, `${path} with [${options}]`).toEqual(all[path]);
      }
    }
  },
);

test("an output cannot write another's file", async () => {
  const intruder = { emit: (_, kit) => void kit.module("client") };
  await expect(filesOf(SPEC, {}, intruder)).rejects.toThrow(
    "Two outputs wrote client.ts",
  );
});

test("no name in mocks.ts or queries.ts gives way to one of the client or the runtime", async () => {
  const paged = listing(list, { "x-pagination": { style: "link" } });
  const spec = specOf(
    { all: paged, infinite: plain, mockPet: paged },
    { components: { schemas: { Pet: string, PetPages: string } } },
  );
  const files = await filesOf(spec, { mocks: true, tanstackQuery: true });
  const namesIn = (file) =>
    files[file].map(({ name, declarations }) => name ?? declarations?.[0].name);
  expect(namesIn("mocks/factories.ts")).toContain("mockPetPages");
  expect(namesIn("mocks/factories.ts")).toContain("mockPet");
  expect(namesIn("queries.ts")).toContain("infiniteQuery");
});

test("reference: false leaves out the manual, and nothing else", async () => {
  const { "REFERENCE.md": manual, ...others } = await filesOf(SPEC, {});
  expect(manual).toContain("listAlias");
  expect(await filesOf(SPEC, { reference: false })).toEqual(others);
});
