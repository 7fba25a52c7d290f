import { expect, it } from "vitest";
import { brokenRules } from "./judges.js";
import { ACME, offer, textOf } from "./support.js";

async function searching(options) {
  const { api, list, seen } = await offer(options);
  const few = api.searchTools(list);
  const [find, describe, call] = few.map(({ execute }) => execute);
  const names = async (query, limit) =>
    JSON.parse(textOf(await find({ query, limit }))).map(({ name }) => name);
  return { api, list, few, find, describe, call, names, seen };
}

it("offers three small tools", async () => {
  const { few } = await searching();
  expect(few.map(({ name }) => name)).toEqual([
    "findTools",
    "describeTool",
    "callTool",
  ]);
  expect(few.flatMap(brokenRules)).toEqual([]);
  expect(JSON.stringify(few).length).toBeLessThan(4000);
  expect(few[2].annotations).toMatchObject({
    readOnlyHint: false,
    destructiveHint: true,
    consequentialHint: true,
    untrustedContentHint: true,
  });
});

it("finds by everyday words, by a name and by part of a word", async () => {
  const { names } = await searching();
  expect(await names("open a new ticket", 1)).toEqual(["createTicket"]);
  expect(await names("Removing tickets", 1)).toEqual(["deleteTicket"]);
  expect(await names("putFile", 1)).toEqual(["putFile"]);
  expect(await names("fold")).toEqual(["putFolder"]);
  expect(await names("zebra")).toEqual([]);
});

it("keeps readOnly and fixed", async () => {
  const { few, names, describe, call, seen } = await searching({
    readOnly: true,
    fixed: ACME,
  });
  expect(few[2].annotations).toMatchObject({
    readOnlyHint: true,
    destructiveHint: false,
    consequentialHint: false,
  });
  expect(await names("delete a ticket")).toEqual(["listTickets"]);
  for (const run of [describe, call])
    expect(textOf(await run({ name: "deleteTicket" }))).toContain(
      "no such tool",
    );
  const { inputSchema } = JSON.parse(
    textOf(await describe({ name: "listTickets" })),
  );
  expect(inputSchema.properties).not.toHaveProperty("path");
  const other = { path: { org: "other" } };
  expect((await call({ name: "listTickets", arguments: other })).isError).toBe(
    true,
  );
  await call({ name: "listTickets", arguments: { query: { limit: 1 } } });
  expect(seen.map(({ url }) => url)).toEqual(["/orgs/acme/tickets?limit=1"]);
});

it("checks its own arguments", async () => {
  const { find, call } = await searching();
  expect(textOf(await find({ limit: 0 }))).toMatch(/- query: .*\n- limit: /);
  expect(textOf(await call({ name: "getFile", arguments: "{}" }))).toContain(
    "- arguments: ",
  );
});

it("refuses two tools of one name", async () => {
  const { api, list } = await searching();
  expect(() => api.searchTools([...list, list[0]])).toThrow(
    "Two tools are named",
  );
});
