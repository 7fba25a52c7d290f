import { expect, test } from "vitest";
import { linesOf, object, reads, string } from "./support.js";

const api = (operations, schemas = {}) => ({
  paths: Object.fromEntries(
    operations.map((id) => [`/${id}`, reads(id, string)]),
  ),
  components: { schemas },
});

test("an operation that takes a name from queries.ts breaks only where that file is on", async () => {
  const versions = [api(["search"]), api(["search", "searchQuery"])];
  const added = "compatible: searchQuery was added (GET /searchQuery)";
  expect(await linesOf(...versions)).toEqual([added]);
  expect(await linesOf(...versions, { tanstackQuery: true })).toEqual([
    "breaking: search has its export searchQuery in queries.ts renamed to searchQuery_",
    added,
  ]);
});

test("an operation that takes the name of a mock factory breaks", async () => {
  const schemas = { Pet: object({ name: string }) };
  const versions = [api([], schemas), api(["mockPet"], schemas)];
  expect(await linesOf(...versions, { mocks: true })).toContain(
    "breaking: Pet has its export mockPet in mocks.ts renamed to mockPet_",
  );
});

test("a schema that takes a name of the client's own breaks", async () => {
  expect(await linesOf(api([]), api([], { Middleware: string }))).toEqual([
    "breaking: index.ts Middleware now names a part of the API",
    "compatible: Middleware was added",
  ]);
});
