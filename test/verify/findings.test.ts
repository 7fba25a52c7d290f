import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import {
  DONE,
  integer,
  listOf,
  object,
  reply,
  serverFor,
  string,
} from "../handlers/support.js";
import { cli } from "../support/command.js";
import { openapi, typeErrors } from "../support/project.js";
import { KEY, serve, verify } from "./support.js";

const SPEC = readFileSync(join(import.meta.dirname, "notes.yaml"), "utf8");
const FLAGS = ["--header-env", "X-Key=KEY", "--write"];
const JSON_FLAGS = [...FLAGS, "--format", "json"];
const PRIVATE = /n-7f3a9c|Dear diary|k3y-of/;

let createHandler;
beforeAll(async () => {
  ({ createHandler } = (await serverFor(SPEC)).api);
});

/** Our own handlers, behind a `fault` that may answer in their place. */
async function notesWith(fault = () => undefined) {
  const notes = new Map([["n-7f3a9c", { id: "n-7f3a9c", text: "Dear diary" }]]);
  const handler = createHandler({
    auth: { key: (value) => (value === KEY ? {} : undefined) },
    operations: {
      getHealth: () => ({ status: 204 }),
      listNotes: () => ({
        status: 200,
        headers: { "x-total": notes.size },
        body: { items: [...notes.values()] },
      }),
      addNote({ body: { text } }) {
        const note = { id: `n-7f3a9c${notes.size}`, text };
        notes.set(note.id, note);
        return { status: 201, body: note };
      },
      getNote: ({ path }) =>
        notes.has(path.noteId)
          ? { status: 200, body: notes.get(path.noteId) }
          : { status: 404 },
      deleteNote: ({ path }) => ({
        status: notes.delete(path.noteId) ? 204 : 404,
      }),
    },
  });
  const server = await serve(async (request) => {
    const { pathname, search } = new URL(request.url);
    const line = `${request.method} ${pathname}${search}`;
    return (await fault(line, request)) ?? handler(request);
  });
  return { ...server, notes };
}

const when = (pattern, respond) => (line, request) =>
  pattern.test(line) && request.headers.has("x-key") ? respond() : undefined;
const page = (headers) => Response.json({ items: [] }, { headers });
const departing = when(/^GET .notes\//, () =>
  Response.json({
    id: "n-7f3a9c",
    text: null,
    state: "archived",
    more: "Dear diary",
  }),
);

test("our own handlers have no findings, and only what the run created is deleted", async () => {
  const { url, notes, log } = await notesWith();
  const result = await verify(SPEC, url, JSON_FLAGS);
  expect(result).toMatchObject({
    status: 0,
    findings: [],
    unreached: [],
    reached: 5,
    requests: log.length,
  });
  expect([...notes.keys()]).toEqual(["n-7f3a9c"]);
  expect(log.map(({ line }) => line)).toEqual(
    expect.arrayContaining([
      "GET /notes?limit=0",
      "GET /notes?limit=51",
      "GET /notes?state=not-valid!",
    ]),
  );
});

test("our own handlers refuse in the shape that the spec declares, and invent nothing", async () => {
  const optional = (properties) => ({ type: "object", properties });
  const closed = { additionalProperties: false };
  const REFUSALS = {
    coded: { default: object({ code: integer, error_message: string }) },
    closed: {
      "4XX": object(
        {
          ok: { type: "boolean" },
          kind: { const: "error" },
          error: object({ code: string, message: string }),
        },
        closed,
      ),
    },
    listed: {
      401: object({ errors: object({ body: listOf(string) }) }),
      422: object({ detail: listOf(string) }),
    },
    nested: {
      401: optional({ detail: optional({ message: string, id: string }) }),
    },
    traced: { 400: object({ message: string, traceId: string }) },
  };
  const paths = Object.entries(REFUSALS).map(([name, refusals]) => {
    const declared = Object.entries(refusals).map(([status, schema]) => [
      status,
      reply(schema),
    ]);
    const get = {
      operationId: name,
      parameters: [{ name: "n", in: "query", schema: integer }],
      responses: { ...DONE, ...Object.fromEntries(declared) },
    };
    return [`/${name}`, { get }];
  });
  const spec = openapi({
    paths: Object.fromEntries(paths),
    security: [{ key: [] }],
    components: {
      securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } },
    },
  });
  const { api, root } = await serverFor(spec, { fieldNames: "camelCase" });
  expect(typeErrors(root)).toEqual([]);
  const handler = api.createHandler({
    auth: { key: () => true },
    operations: {},
    fallback: () => new Response(null, { status: 204 }),
  });
  const { url } = await serve(handler);
  const { findings } = await verify(spec, url, JSON_FLAGS);
  expect(new Set(findings.map(({ operation }) => operation))).toEqual(
    new Set(["traced"]),
  );

  const bodyOf = async (name) => (await handler(`${url}/${name}`)).json();
  const { detail, ...coded } = await bodyOf("coded");
  expect(coded).toEqual({
    title: "Unauthorized",
    status: 401,
    code: 401,
    error_message: detail,
  });
  expect(await bodyOf("closed")).toEqual({
    ok: false,
    kind: "error",
    error: { code: "401", message: detail },
  });
  expect((await bodyOf("nested")).detail).toEqual({ message: detail });
  expect((await bodyOf("listed")).errors).toEqual({ body: [detail] });

  const bare = await serve((request) =>
    request.url.includes("?n=not")
      ? new Response(null, { status: 400 })
      : handler(request),
  );
  expect((await verify(spec, bare.url, JSON_FLAGS)).findings).toContainEqual(
    expect.objectContaining({ operation: "listed", kind: "status" }),
  );
});

test.each([
  ["its body", () => Response.json({ id: "new" }, { status: 201 })],
  [
    "Location",
    () =>
      new Response(null, { status: 201, headers: { location: "/things/new" } }),
  ],
])(
  "a write keeps to what the run created, as %s names it",
  async (_, created) => {
    const fine = { description: "", content: { "application/json": {} } };
    const linkTo = (operationId) => ({
      operationId,
      parameters: { id: "$response.body#/0/id" },
    });
    const links = { get: linkTo("get"), drop: linkTo("drop") };
    const paths = {
      "/things": {
        get: { responses: { 200: { ...fine, links } } },
        post: { responses: { 201: fine } },
      },
      "/things/{id}": {
        parameters: [
          {
            name: "id",
            in: "path",
            required: true,
            schema: { type: "string" },
          },
        ],
        get: { operationId: "get", responses: { 200: fine } },
        put: { responses: { 200: fine } },
        delete: { operationId: "drop", responses: { 200: fine } },
      },
    };
    // What is new cannot be found yet, which is no reason to take something else.
    const { url, log } = await serve(({ method, url }) =>
      method === "POST"
        ? created()
        : Response.json([{ id: "old" }], {
            status: url.endsWith("new") ? 404 : 200,
          }),
    );
    await verify(openapi({ paths }), url, ["--write"]);
    expect(log.map(({ line }) => line)).toEqual([
      "POST /things",
      "GET /things",
      "GET /things/new",
      "GET /things/old",
      "PUT /things/new",
      "DELETE /things/new",
    ]);
  },
);

test.each([
  [
    "body",
    "getNote",
    "200 body.text: Expected a string, got null.",
    when(/^GET .notes\//, () => Response.json({ id: "a", text: null })),
  ],
  [
    "header",
    "listNotes",
    "200 header X-Total is required, and was left out.",
    when(/^GET .notes$/, () => page({})),
  ],
  [
    "header",
    "listNotes",
    "200 header X-Total does not fit its schema.",
    when(/^GET .notes$/, () => page({ "x-total": "many" })),
  ],
  [
    "header",
    "listNotes",
    "breaks its schema",
    when(/^GET .notes$/, () => page({ "x-total": "-1" })),
  ],
  [
    "status",
    "getHealth",
    "Answered 200, which is not declared.",
    when(/health/, () => Response.json({})),
  ],
  [
    "status",
    "getHealth",
    "Answered 418",
    when(/health/, () => new Response("", { status: 418 })),
  ],
  [
    "accepts-invalid",
    "listNotes",
    "query parameter limit breaks `maximum`",
    when(/limit=51/, () => page({ "x-total": "0" })),
  ],
  [
    "accepts-invalid",
    "addNote",
    "without the required body.text",
    async (line, request) =>
      line === "POST /notes" && (await request.clone().text()) === "{}"
        ? Response.json({ id: "a", text: "" }, { status: 201 })
        : undefined,
  ],
  [
    "no-auth",
    "listNotes",
    "Answered 200 to a request with no credentials.",
    (line) => (line === "GET /notes" ? page({ "x-total": "0" }) : undefined),
  ],
  [
    "server-error",
    "listNotes",
    "Answered 500",
    when(/limit=not/, () => new Response("", { status: 500 })),
  ],
])(
  "finds a planted fault: %s in %s, %s",
  async (kind, operation, words, fault) => {
    const { status, findings } = await verify(
      SPEC,
      (await notesWith(fault)).url,
      JSON_FLAGS,
    );
    expect(findings).toMatchObject([
      { kind, operation, message: expect.stringContaining(words) },
    ]);
    expect(status).toBe(1);
  },
);

test("an answer is held to its formats, and a request only under `formats`", async () => {
  const spec = SPEC.replace(
    "id: { type: string }",
    "id: { type: string, format: uuid }",
  ).replace("integer, minimum: 1, maximum: 50", "integer, format: int32");
  const { url } = await notesWith(
    when(/limit=-?\d{10}/, () => page({ "x-total": "0" })),
  );
  const kindsOf = async (...flags) =>
    new Set(
      (await verify(spec, url, [...JSON_FLAGS, ...flags])).findings.map(
        ({ kind }) => kind,
      ),
    );
  expect(await kindsOf()).toEqual(new Set(["body"]));
  expect(await kindsOf("--formats")).toEqual(
    new Set(["body", "accepts-invalid"]),
  );
});

test("two commands correct a spec, and nothing private is printed or stored", async () => {
  const conflict = when(/^GET .notes$/, () =>
    Response.json({ why: KEY }, { status: 409 }),
  );
  const { url } = await notesWith(
    (...given) => departing(...given) ?? conflict(...given),
  );
  const { root, stdout, stderr } = await verify(SPEC, url, [
    ...FLAGS,
    "--out",
    "drift.jsonl",
  ]);
  expect(stdout).toContain(
    `curl '${url}/notes/'"$PATH_NOTEID" -H 'accept: application/json' -H 'x-key: '"$KEY" # PATH_NOTEID from addNote`,
  );
  expect(stdout + stderr + readFileSync(join(root, "drift.jsonl"))).not.toMatch(
    PRIVATE,
  );

  await cli(root, [
    "mend",
    "openapi.yaml",
    "drift.jsonl",
    "--out",
    "overlay.yaml",
  ]);
  const again = await verify(SPEC, url, [
    ...JSON_FLAGS,
    "--overlay",
    join(root, "overlay.yaml"),
  ]);
  expect(again.findings).toEqual([]);
});

test.skipIf(process.platform === "win32")(
  "a shell makes the words of the same request of a curl line",
  async () => {
    const spec = SPEC.replace("minLength: 1,", `examples: ["it's $(x)"],`);
    const fault = async (line, request) =>
      line === "POST /notes" &&
      (await request.clone().text()) === `{"text":"it's $(x)"}`
        ? new Response("", { status: 500 })
        : undefined;
    const { url } = await notesWith(fault);
    const [{ curl }] = (await verify(spec, url, JSON_FLAGS)).findings;
    const { stdout } = await promisify(execFile)(
      "/bin/sh",
      ["-c", `curl() { printf '%s\\n' "$@"; }; ${curl}`],
      { env: { KEY } },
    );
    expect(stdout.trim().split("\n")).toEqual([
      "-X",
      "POST",
      `${url}/notes`,
      "-H",
      "accept: application/json",
      "-H",
      "content-type: application/json",
      "-H",
      `x-key: ${KEY}`,
      "--data-raw",
      `{"text":"it's $(x)"}`,
    ]);
  },
);

test("says which operations it could not reach, and why", async () => {
  const { url, notes } = await notesWith();
  const reasons = async (flags) =>
    (await verify(SPEC, url, [...flags, "--format", "json"])).unreached.map(
      ({ operation, reason }) => `${operation}: ${reason}`,
    );
  expect(await reasons([])).toContain(
    "listNotes: 401: it needs credentials; give --header-env",
  );
  notes.clear();
  expect(await reasons(["--header-env", "X-Key=KEY"])).toEqual([
    "addNote: it needs --write",
    "getNote: 404: give {noteId} a value that exists on the server, with --param or as an example",
    "deleteNote: it needs --write",
  ]);
});

test("a path's values come from answers of other paths, by their names", async () => {
  const inPath = (name) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  });
  const get = (...names) => ({
    get: {
      parameters: names.map(inPath),
      responses: {
        200: { description: "", content: { "application/json": {} } },
      },
    },
  });
  const paths = {
    "/user/repos": get(),
    "/repos/{owner}/{repo}": get("owner", "repo"),
  };
  const { url, log } = await serve(() =>
    Response.json([{ id: 1, name: "site", owner: { id: 2, login: "ann" } }]),
  );
  await verify(openapi({ paths }), url);
  expect(log.map(({ line }) => line)).toEqual([
    "GET /user/repos",
    "GET /repos/ann/site",
  ]);
});

test("--param gives a value that no answer does", async () => {
  const { url, log } = await notesWith();
  await verify(SPEC, url, ["--param", "noteId=mine", "--param", "limit=7"]);
  expect(log.map(({ line }) => line)).toEqual([
    "GET /health",
    "GET /notes?limit=7",
    "GET /notes/mine",
  ]);
});

test("a seed decides the requests", async () => {
  const linesOf = async (seed) => {
    const { url, log } = await notesWith();
    await verify(SPEC, url, [...FLAGS, "--seed", seed]);
    return log.map(({ line }) => line);
  };
  const first = await linesOf("7");
  expect(await linesOf("7")).toEqual(first);
  expect(await linesOf("8")).not.toEqual(first);
});
