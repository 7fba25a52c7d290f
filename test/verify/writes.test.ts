import { expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { serve, verify } from "./support.js";

const FINE = { description: "", content: { "application/json": {} } };
const DONE = { responses: { 200: FINE } };
const CREATED = { responses: { 201: FINE } };
const NOTHING_MADE = "this run created nothing for it to change or delete";
const NOT_OURS = "it would change or delete data that this run did not create";

const required = (name, place, schema = { type: "string" }) => ({
  name,
  in: place,
  required: true,
  schema,
});
const item = (names, operations, schema = undefined) => ({
  parameters: names.map((name) => required(name, "path", schema)),
  ...operations,
});
const created = (body) => Response.json(body, { status: 201 });

/** `answers` are by request line. Any other request gets a list of one thing that was there before. */
async function run(paths, answers = {}, ...flags) {
  const { url, log } = await serve(({ method, url }) => {
    const line = `${method} ${new URL(url).pathname}`;
    const answer = answers[line]?.() ?? [{ id: "old" }];
    return answer instanceof Response ? answer : Response.json(answer);
  });
  const all = ["--write", "--format", "json", ...flags];
  const { unreached } = await verify(openapi({ paths }), url, all);
  return {
    writes: log.map(({ line }) => line).filter((line) => !/^GET/.test(line)),
    reasons: Object.fromEntries(
      unreached.map((one) => [one.route, one.reason]),
    ),
  };
}

const CHANGES = { put: DONE, patch: DONE, post: DONE, delete: DONE };
const LISTED = {
  "/things": { get: DONE },
  "/things/{id}": item(["id"], { get: DONE, ...CHANGES }),
  "/things/{id}/close": item(["id"], { post: DONE }),
};

test("what was only listed is left alone, and the report says why", async () => {
  const { writes, reasons } = await run(LISTED);
  expect(writes).toEqual([]);
  expect(Object.values(reasons)).toEqual(
    Array(5).fill(`${NOTHING_MADE}; name what it may with --param id=VALUE`),
  );
});

test("what --param names may be changed and deleted", async () => {
  const { writes } = await run(LISTED, {}, "--param", "id=mine");
  expect(writes.toSorted()).toEqual([
    "DELETE /things/mine",
    "PATCH /things/mine",
    "POST /things/mine",
    "POST /things/mine/close",
    "PUT /things/mine",
  ]);
});

test("a change that names no one thing is not sent", async () => {
  const versioned = { parameters: [required("version", "query")], ...DONE };
  const override = required("_method", "query");
  const { writes, reasons } = await run(
    {
      "/things": { delete: versioned },
      "/things/purge": { post: CREATED },
      "/settings": { put: DONE, post: { operationId: "updateAll", ...DONE } },
      "/tunnel": { get: { parameters: [override], ...DONE } },
    },
    {},
    ...["--param", "version=2"],
  );
  expect(writes).toEqual([]);
  expect(reasons).toEqual({
    "DELETE /things": NOT_OURS,
    "POST /things/purge": NOT_OURS,
    "PUT /settings": NOT_OURS,
    "POST /settings": NOT_OURS,
    "GET /tunnel": "it may stand for any method",
  });
});

test("no faulty request changes or leaves out the id", async () => {
  const small = { type: "integer", maximum: 9 };
  const { writes } = await run(
    {
      "/a": {
        delete: { parameters: [required("id", "query", small)], ...DONE },
      },
      "/b/{id}": item(["id"], { delete: DONE }, small),
    },
    {},
    ...["--param", "id=7"],
  );
  expect(writes).toEqual(["DELETE /b/7", "DELETE /a?id=7"]);
});

test.each([
  ["fails", CREATED, () => Response.json({ id: "old" }, { status: 409 })],
  ["finds what was there", CREATED, () => ({ id: "old" })],
  ["is a search", DONE, () => ({ items: [{ id: "old" }] })],
  ["names only an owner", CREATED, () => created({ owner: { id: "old" } })],
])("nothing is deleted after a POST that %s", async (_, post, answer) => {
  const paths = {
    "/things": { get: DONE, post },
    "/things/{id}": item(["id"], { get: DONE, delete: DONE }),
  };
  const { writes } = await run(paths, { "POST /things": answer });
  expect(writes).toEqual(["POST /things"]);
});

test.each([
  [{ id: "new" }, ["DELETE /things/new"]],
  [{ code: 0, data: { id: "new" } }, ["DELETE /things/new"]],
  [{ thing: { thing_id: "new" } }, ["DELETE /things/new"]],
])("a 200 with a new id is a creation: %j", async (answer, deletions) => {
  const paths = {
    "/things": { post: DONE },
    "/things/{thingId}": item(["thingId"], { delete: DONE }),
  };
  const { writes } = await run(paths, { "POST /things": () => answer });
  expect(writes).toEqual(["POST /things", ...deletions]);
});

test.each([
  ["the new thing", { id: 5, number: 2 }, ["DELETE /things/5"]],
  ["another", { id: 8, number: 5 }, []],
])(
  "a likely id counts only once it is read: %s",
  async (_, read, deletions) => {
    const paths = {
      "/things": { post: CREATED },
      "/things/{index}": item(["index"], { get: DONE, delete: DONE }),
    };
    const { writes } = await run(paths, {
      "POST /things": () => created({ id: 5, number: 2 }),
      "GET /things/5": () => read,
    });
    expect(writes).toEqual(["POST /things", ...deletions]);
  },
);

test.each([
  ["an owner", { ref: "a", owner_id: 1 }, { id: "old", owner_id: 1 }],
  [
    "an envelope's code",
    { code: 0, item: { ref: "a" } },
    { code: 0, item: { id: "old" } },
  ],
])("%s in common does not make a thing the new one", async (_, made, read) => {
  const paths = {
    "/things": { get: DONE, post: CREATED },
    "/things/{id}": item(["id"], { get: DONE, delete: DONE }),
  };
  const { writes } = await run(paths, {
    "POST /things": () => created(made),
    "GET /things/0": () => new Response(null, { status: 404 }),
    "GET /things/old": () => read,
  });
  expect(writes).toEqual(["POST /things"]);
});

test("the id of a request does not show that a thing is new", async () => {
  const paths = {
    "/things": { post: DONE },
    "/things/{name}": item(["name"], { delete: DONE }),
  };
  const { writes } = await run(paths, {
    "POST /things": () => ({ name: "old", request_id: "r1" }),
  });
  expect(writes).toEqual(["POST /things"]);
});

test("what a get-or-create answers with a 200 may be old", async () => {
  const paths = {
    "/things": { post: { ...DONE, operationId: "getOrCreateThing" } },
    "/things/{id}": item(["id"], { delete: DONE }),
  };
  const { writes } = await run(paths, {
    "POST /things": () => ({ id: "old" }),
  });
  expect(writes).toEqual(["POST /things"]);
});

test("a thing is deleted under the parent in which it was created, and that parent is not", async () => {
  const { writes } = await run(
    {
      "/boxes": { get: DONE },
      "/boxes/{box}": item(["box"], { delete: DONE }),
      "/boxes/{box}/things": item(["box"], { post: CREATED }),
      "/boxes/{box}/things/{id}": item(["box", "id"], { delete: DONE }),
    },
    { "POST /boxes/old/things": () => created({ id: "1" }) },
  );
  expect(writes).toEqual([
    "POST /boxes/old/things",
    "DELETE /boxes/old/things/1",
  ]);
});
