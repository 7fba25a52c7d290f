import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clientFor } from "../support/client.js";
import { filesIn, typeErrors, writeFiles } from "../support/project.js";
import { PAGINATION, SHOP } from "./shop.js";

const { root } = await clientFor(SHOP, { mocks: true, pagination: PAGINATION });

test("the compiler checks overrides", () => {
  writeFiles(root, {
    "use.ts": `
      import { createClient, type Pet } from "./client/index.js";
      import { createMockFetch, mockPet, type MockCall, type MockFetch } from "./client/mocks.js";
      const fetch: MockFetch = createMockFetch({ seed: 1 });
      createClient({ fetch });
      export const pet: Pet = mockPet({ name: "Tom", born: undefined }, { seed: 2 });
      export const calls: MockCall<"getPet">[] = fetch.callsTo("getPet");
      fetch.on("getPet", { status: 404, body: { missing: "m" } }).once("getPet", { status: 418, body: { reason: "r" } });
      fetch.on("getPet", { status: 503, body: { trace: 1 } }).on("removePet", { status: 204 });
      fetch.on("getPet", async ({ path }) => ({ status: 200, body: mockPet({ name: path.id }) }));
      fetch.on("getPet", ({ path }) => (path.id ? { status: 200 } : { status: 404, body: { missing: "m" } }));
      fetch.on("log", { status: 200, body: [pet] }).on("photo", { status: 200, body: new Blob([]) });
      for (const call of fetch.calls) if (call.operation === "getPet") call.path.id.trim();
      ${[
        `mockPet({ name: 1 })`,
        `mockPet({ nmae: "Tom" })`,
        `fetch.on("getPat", { status: 200 })`,
        `fetch.on("removePet", { status: 404 })`,
        `fetch.on("removePet", { status: 204, body: pet })`,
        `fetch.on("getPet", { status: 200, body: { missing: "m" } })`,
        `fetch.on("getPet", { status: 404, body: { reason: "r" } })`,
        `fetch.on("getPet", { status: 418, body: { trace: 1 } })`,
        `fetch.on("getPet", () => ({ status: 500, body: pet }))`,
        `fetch.on("getPet", ({ path }) => ({ status: 404, body: { missing: path.name } }))`,
      ]
        .map((line) => `// @ts-expect-error\n${line};`)
        .join("\n")}`,
  });
  expect(typeErrors(root)).toEqual([]);
});

test("mocks add files only where they are asked for, and a new field adds one line to them", async () => {
  const texts = (folder) =>
    new Map(
      filesIn(folder).map((file) => [
        file,
        readFileSync(join(folder, file), "utf8"),
      ]),
    );
  const mocked = texts(join(root, "client"));
  const plain = await clientFor(SHOP, { pagination: PAGINATION });
  expect(existsSync(join(plain.root, "client/mocks.ts"))).toBe(false);
  for (const [file, text] of texts(join(plain.root, "client"))) {
    expect(file).not.toContain("mock");
    if (!file.startsWith("runtime")) expect(mocked.get(file)).toBe(text);
  }

  const grown = structuredClone(SHOP);
  grown.components.schemas.Pet.properties.age = { type: "integer" };
  const after = texts(
    join(
      (await clientFor(grown, { mocks: true, pagination: PAGINATION })).root,
      "client",
    ),
  );
  const added = [...after]
    .filter(([file]) => file.startsWith("mocks"))
    .flatMap(([file, text]) =>
      text
        .split("\n")
        .filter((line) => !mocked.get(file).split("\n").includes(line)),
    );
  expect(added.map((line) => line.trim())).toEqual(['age: "integer",']);
});
