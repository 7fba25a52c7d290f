import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { clientFor } from "../support/client.js";
import {
  filesIn,
  NODE_PROJECT,
  openapi,
  typeErrors,
  writeFiles,
} from "../support/project.js";
import { recording, REX, shop } from "./support.js";

const USAGE = `
import * as api from "./client/index.js";
import { createClient as createTwin } from "./client/twin.js";
import type { Missing, Pet, Problem } from "./client/index.js";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function is<Expected>(): <Actual>(value: Actual, ...proof: Same<Actual, Expected> extends true ? [] : [never]) => void;
declare const maybe: string | undefined;
declare const flag: boolean;

const log: api.Middleware = (request, next) => next(request);
const client = api.createClient({
  auth: { token: async () => maybe, headerKey: maybe, login: { username: "a", password: "b" } },
  server: "admin",
  serverVariables: { region: "us" },
  baseUrl: maybe,
  headers: { a: maybe },
  fetch,
  middleware: [log],
});
// @ts-expect-error No such server.
api.createClient({ server: "other" });
// @ts-expect-error No such scheme.
api.createClient({ auth: { other: "a" } });

const token: api.Credential = ({ rejected, scopes, signal }) => (signal.aborted ? rejected : scopes[0]);
// @ts-expect-error Another API's client, though its spec is the same to the letter.
api.getFile(createTwin());
// @ts-expect-error Nor does a copy of it pass.
api.getFile({ ...createTwin(), retries: 0 });
api.getFile({ ...client, retries: 0 });
export const trace: api.Middleware = (request, next, context) => (is<api.AttemptContext>()(context), log(request, next, context));
declare const standard: RequestInit;
api.createClient({
  auth: { token, login: ({ rejected }) => rejected },
  init: { credentials: "include", next: { revalidate: 60 } },
  idempotencyKey: "X-Once",
  retry: { when: (error, { byDefault }) => byDefault || error.status === 409 },
  middleware: [(request, next, { operation, attempt }) => (operation.length + attempt, next(request))],
  fetch: (input, init) => fetch(input, { ...init, keepalive: init.method === "POST" }),
});
api.createClient({ init: standard });
// @ts-expect-error Headers have an option of their own.
api.createClient({ init: { headers: {} } });
type Failures = api.HttpFailure | api.InvalidResponse | api.InvalidRequest | api.NetworkFailure | api.TimeoutFailure;
declare const purgeError: api.PurgePetsError;
purgeError satisfies Failures;
is<string>()(purgeError.operation);
if (purgeError.kind === "invalid-request") is<readonly api.Issue[]>()(purgeError.issues);

const path = { id: "1" };
is<Pet>()(await api.getPet(client, { path, headers: { "X-Trace": maybe, "X-Other": "a" }, signal: undefined }));
is<undefined>()(await api.hasPet(client, { path }));
is<undefined>()(await api.getOdd(client, { path: { constructor: "a", tail: "b", label: "c" }, query: { next: maybe } }));
// @ts-expect-error The path is required.
api.getPet(client);

const result = await api.addPet(client, { body: { name: "Rex" } }).result();
if (result.ok) is<Pet>()(result.data);
else {
  const { error } = result;
  error satisfies api.CallError;
  error satisfies Error;
  if (error.kind === "api" && error.status === 404) is<Missing>()(error.body);
  if (error.kind === "api" && error.status === 503) is<string>()(error.body);
  if (error.kind === "api" && error.status === 400) is<Problem>()(error.body);
  if (error.status === 404) is<Missing | undefined>()(error.body);
  if (error.kind === "http") is<string>()(error.text);
}
const other = await api.getPet(client, { path }).result();
if (!other.ok && other.error.kind === "api") {
  if (other.error.status === 404) is<Missing>()(other.error.body);
  else is<Problem>()(other.error.body);
}

try {
  await api.purgePets(client);
} catch (error) {
  if (error instanceof api.CallError) {
    is<number | undefined>()(error.status);
    if (error.kind === "api") is<unknown>()(error.body);
    if (error.kind === "invalid-request") error.issues[0]?.path;
  }
}

api.addPet(client, { body: "a,b", contentType: "text/csv" });
// @ts-expect-error Text needs its contentType.
api.addPet(client, { body: "a,b" });
api.putFile(client, { body: new Uint8Array(1), contentType: "image/png" });

is<Problem>()(await api.chat(client, { body: { prompt: "Hi" } }));
is<Problem>()(await api.chat(client, { body: { prompt: "Hi", stream: false } }));
is<AsyncIterable<Pet>>()(await api.chat(client, { body: { prompt: "Hi", stream: true } }));
is<Problem | AsyncIterable<Pet>>()(await api.chat(client, { body: { prompt: "Hi", stream: flag } }));
// @ts-expect-error No such field.
api.chat(client, { body: { prompt: "Hi", steam: true } });
is<Pet | string>()(await api.getReport(client));
is<string>()(await api.getReport(client, { accept: "text/csv" }));
is<Pet>()(await api.getCard(client));
is<Pet>()(await api.getCard(client, { accept: "application/json" }));
is<string>()(await api.getCard(client, { accept: "application/xml" }));
declare const cardOptions: api.GetCardOptions;
declare const card: Awaited<ReturnType<typeof api.getCard>>;
is<Pet>()(await api.getCard(client, cardOptions));
is<Pet>()(card);
declare const cardError: api.GetCardError;
if (cardError.kind === "api") is<Missing>()(cardError.body);
// @ts-expect-error It could be any type.
api.getCard(client, { accept: maybe });
is<Pet | string | Missing>()(await api.putCard(client));
is<string | Missing>()(await api.putCard(client, { accept: "text/csv" }));
is<Blob | Missing>()(await api.putCard(client, { accept: "application/cbor", body: "a", contentType: "text/csv" }));
// @ts-expect-error Text still needs its contentType.
api.putCard(client, { accept: "application/cbor", body: "a" });
is<Blob>()(await api.getFile(client));
is<ReadableStream<Uint8Array>>()(await api.getFile(client).stream());
`;

describe("a client's types", async () => {
  const { root } = await shop();
  writeFiles(root, {
    "usage.ts": USAGE,
    "client/twin.ts": readFileSync(`${root}/client/client.ts`, "utf8"),
  });

  it("hold with the DOM library", () => {
    expect(typeErrors(root)).toEqual([]);
  });

  it("hold in a Node project", () => {
    expect(typeErrors(root, NODE_PROJECT)).toEqual([]);
  });
});

it("gives way to any name in the spec, and keeps tags inside its folder", async () => {
  const types =
    `Error Response Promise Blob Object AsyncIterable ReadonlyArray Record ClientOptions Middleware Call
    CallOptions CallResult Credential Scheme Download Bytes Issue Login Success HttpFailure`.split(
      /\s+/,
    );
  const calls =
    "fetch client options call json empty download bytes byType withScheme keyScheme inHeader".split(
      " ",
    );
  const tags = ["../x", "con", "Pets", "pets", "猫", "index"];
  const pet = { schema: { $ref: "#/components/schemas/Error" } };
  const content = {
    "application/json": pet,
    "application/jsonl": pet,
    "image/png": {},
  };
  const operation = (operationId, index) => ({
    operationId,
    tags: tags.slice(index, index + 1),
    requestBody: { content },
    responses: {
      200: { description: "Done", content },
      404: { description: "None" },
    },
  });
  const { api, root } = await clientFor(
    openapi({
      security: [{ key: [] }],
      paths: Object.fromEntries(
        calls.map((id, index) => [`/${id}`, { post: operation(id, index) }]),
      ),
      components: {
        securitySchemes: { key: { type: "apiKey", in: "header", name: "key" } },
        schemas: Object.fromEntries(
          types.map((name) => [name, { type: "object" }]),
        ),
      },
    }),
  );
  expect(typeErrors(root)).toEqual([]);
  expect(filesIn(`${root}/client/operations`)).toEqual([
    "con-operations.ts",
    "default.ts",
    "index.ts",
    "other.ts",
    "pets.ts",
    "x.ts",
  ]);
  const { client } = recording(api);
  for (const name of calls) expect(await api[name](client)).toEqual(REX);
});
