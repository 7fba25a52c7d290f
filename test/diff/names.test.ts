import { expect, test } from "vitest";
import { linesOf, object, reads, string } from "./support.js";

const api = (operations, schemas = {}) => ({
  paths: Object.fromEntries(
    operations.map((id) => [`/${id}`, reads(id, string)]),
  ),
  components: { schemas },
});

test("an operation with the name of a query or a mock factory renames neither", async () => {
  const schemas = { Pet: object({ name: string }) };
  const versions = [
    api(["search"], schemas),
    api(["search", "searchQuery", "mockPet"], schemas),
  ];
  const lines = await linesOf(...versions, {
    tanstackQuery: true,
    mocks: true,
  });
  expect(lines.sort()).toEqual([
    "compatible: mockPet was added (GET /mockPet)",
    "compatible: searchQuery was added (GET /searchQuery)",
  ]);
});

test("a schema that takes a name of the client's own breaks", async () => {
  expect(await linesOf(api([]), api([], { Middleware: string }))).toEqual([
    "breaking: index.ts Middleware now names a part of the API",
    "compatible: Middleware was added",
  ]);
});
