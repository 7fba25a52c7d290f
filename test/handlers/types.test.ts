import { expect, test } from "vitest";
import { clientFor } from "../support/client.js";
import { openapi, typeErrors, writeFiles } from "../support/project.js";
import { SHOP } from "./shop.js";
import {
  integer,
  listOf,
  object,
  ref,
  reply,
  serverFor,
  string,
} from "./support.js";

const { root } = await clientFor(SHOP, { handlers: true, dates: true });

const wrong = (lines) =>
  lines.map((line) => `// @ts-expect-error\n${line};`).join("\n");

test("the compiler holds handlers to the spec", () => {
  writeFiles(root, {
    "use.ts": `
      import { createClient } from "./client/index.js";
      import { createHandler, readWebhook, type AuthFunctions, type Handlers } from "./client/handlers.js";
      declare const all: Handlers;
      declare const auth: AuthFunctions;
      declare const request: Request;
      declare function is<T>(value: T): void;
      const fallback = () => new Response();
      const pet = { name: "Rex", born: new Date() };

      createClient({ fetch: createHandler({ operations: all, auth }) });
      is<(request: Request, env: { id: string }) => Promise<Response>>(createHandler({ operations: {}, auth, fallback }));
      createHandler({
        auth: { ...auth, key: async (key, { scopes }) => (key ? { id: scopes.length } : undefined), login: ({ username }) => username, oauth: (token) => ({ token, scopes: [] }) },
        fallback,
        operations: {
          addPet: async ({ body, auth }) => (auth.key.id > 0 ? { status: 201, body } : { status: 422, body: { reason: "r" } }),
          either: ({ auth }) => ({ status: 200, body: auth.oauth?.token.trim() }),
          both: ({ auth }) => ({ status: 200, body: auth.login.trim() }),
        },
      });
      is<Handlers<{ key: number }>["addPet"]>(({ auth }) => ({ status: 503, body: auth.key.toFixed() }));
      is<Handlers["getPet"]>(async ({ path, query, headers, body, auth, request }) =>
        path.id > 1 ? { status: 200, body: pet, headers: { "x-trace": "t" } } : Response.json([query, headers, body, auth, request.url]));
      is<Handlers["addNote"]>((input) => (input.contentType === "text/plain" && input.body?.trim(), { status: 204 }));
      is<Handlers["feed"]>(() => ({ status: 200, body: (async function* () { yield { name: "u" }; })() }));

      is<Handlers["quota"]>(() => ({ status: 204, headers: { "X-RateLimit-Left": 1, "x-reset": new Date(), other: "o" } }));
      is<Handlers["quota"]>(() => ({ status: 204, headers: { "x-ratelimit-left": 1 } }));

      is<Handlers["cached"]>(() => ({ status: 204, headers: { "X-Total-Count": 1 } }));
      is<Handlers["cached"]>(() => ({ status: 204, headers: { "cache-control": "no-store" } }));

      declare const tenanted: Handlers<unknown, { tenant: string }>;
      createHandler({ operations: tenanted, auth, context: async (request) => ({ tenant: request.url }) });
      createHandler({ operations: all, auth, context: () => 1, refuse: ({ status, issues }) => (issues[0] ? Response.json(status) : undefined) });
      createHandler({ auth, fallback, context: ({ url }) => ({ url }), operations: { myPet: ({ context }) => ({ status: 200, body: { name: context.url } }) } });

      const { name, body } = await readWebhook(request, { secrets: ["s"] });
      if (name === "pet.born") body.pet.born?.getTime();
      (await readWebhook(request, { secrets: ["s"], name: "ping" })).body.zen.trim();
      ${wrong([
        `createHandler({ operations: { getPet: all.getPet }, auth })`,
        `createHandler({ operations: all })`,
        `createHandler({ operations: all, auth: { key: () => 1 } })`,
        `createHandler({ operations: all, auth: { ...auth, oauth: () => ({ id: 1 }) } })`,
        `is<Handlers["getPet"]>(() => ({ status: 201, body: pet }))`,
        `is<Handlers["getPet"]>(() => ({ status: 200 }))`,
        `is<Handlers["getPet"]>(() => ({ status: 404, body: pet }))`,
        `is<Handlers["getPet"]>(async () => ({ status: 200, body: { name: "Rex", born: "2020" } }))`,
        `is<Handlers["getPet"]>(({ path }) => ({ status: 200, body: { name: path.id } }))`,
        `is<Handlers["getPet"]>(({ query }) => ({ status: 200, body: query.limit }))`,
        `is<Handlers["addPet"]>(() => ({ status: 409, body: { reason: "r" } }))`,
        `is<Handlers["addPet"]>(() => ({ status: 422, body: "text" }))`,
        `is<Handlers["addPet"]>(() => ({ status: 200, body: "text" }))`,
        `is<Handlers<{ key: string }>["maybe"]>(({ auth }) => ({ status: 200, body: auth.key.trim() }))`,
        `is<Handlers["quota"]>(() => ({ status: 204 }))`,
        `is<Handlers["quota"]>(() => ({ status: 204, headers: {} }))`,
        `is<Handlers["quota"]>(() => ({ status: 204, headers: { "x-ratelimit-left": "1" } }))`,
        `is<Handlers["quota"]>(() => ({ status: 204, headers: { "X-RateLimit-Left": 1, "X-Reset": 1 } }))`,
        `is<Handlers["quota"]>(() => ({ status: 204, headers: { "X-RateLimit-Left": 1, "x-reset": 1 } }))`,
        `is<Handlers["quota"]>(() => ({ status: 204, headers: { "X-RateLimit-Left": 1, "X-Rest": new Date() } }))`,
        `is<Handlers["quota"]>(async () => ({ status: 204, headers: { "x-ratelimit-left": 1, "x-znoes": [1] } }))`,
        `is<Handlers["cached"]>(() => ({ status: 204, headers: { "X-Count": 1 } }))`,
        `is<Handlers["cached"]>(async () => ({ status: 204, headers: { "X-Total-Coumt": 1 } }))`,
        `is<Handlers["cached"]>(() => ({ status: 204, headers: { vary: "a", "X-Total-Counts": 1 } }))`,
        `createHandler({ operations: tenanted, auth })`,
        `createHandler({ operations: tenanted, auth, context: () => ({ tenant: 1 }) })`,
        `is<Handlers["myPet"]>(({ context }) => ({ status: 200, body: { name: context.tenant } }))`,
        `if (name === "ping") body.pet`,
      ])}`,
  });
  expect(typeErrors(root)).toEqual([]);
});

test("names from the spec that are ours, or that every object has, compile and work", async () => {
  const fields = object({
    toString: listOf(integer),
    constructor: ref("Handlers"),
  });
  const post = {
    operationId: "constructor",
    security: [{ toString: [] }],
    parameters: [{ name: "valueOf", in: "query", schema: string }],
    requestBody: reply(fields, "application/x-www-form-urlencoded", {
      encoding: { toString: { style: "pipeDelimited" } },
    }),
    responses: { 200: reply(ref("Request")) },
  };
  const components = {
    securitySchemes: { toString: { type: "http", scheme: "bearer" } },
    schemas: {
      Handlers: integer,
      Request: object({
        constructor: object({ a: { ...string, writeOnly: true } }),
      }),
    },
  };
  const { root, api } = await serverFor(
    openapi({ paths: { "/": { post } }, components }),
  );
  expect(typeErrors(root)).toEqual([]);

  const echo = ({ query, body }) => Response.json([typeof query.valueOf, body]);
  const [operations, auth] = [{ constructor: echo }, { toString: () => true }];
  expect(() => api.createHandler({ operations, auth: {} })).toThrow(
    "has no function",
  );
  expect(() => api.createHandler({ operations: {}, auth })).toThrow(
    "has no function",
  );
  const response = await api.createHandler({ operations, auth })(
    "http://127.0.0.1",
    {
      method: "POST",
      headers: { authorization: "Bearer t" },
      body: new URLSearchParams("toString=1|2&constructor=3"),
    },
  );
  expect(await response.text()).toBe(
    '["undefined",{"toString":[1,2],"constructor":3}]',
  );
});
