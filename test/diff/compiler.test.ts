// The verdicts, held against what the compiler says of code that was written for the old client.
import { beforeAll, expect, test } from "vitest";
import { clientFor } from "../support/client.js";
import { openapi, typeErrors } from "../support/project.js";
import {
  changesOf,
  integer,
  json,
  object,
  reads,
  string,
  tagged,
  writes,
} from "./support.js";

const a = { a: string };
const get = (schema) => (id) => reads(id, schema);
const post = (schema) => (id) => writes(id, schema);
const operation = (parts) => (operationId) => ({
  get: { operationId, responses: { 204: {} }, ...parts },
});
const query = (required) =>
  operation({
    parameters: [{ name: "q", in: "query", required, schema: string }],
  });
const failing = (statuses) =>
  operation({
    responses: {
      204: {},
      ...Object.fromEntries(statuses.map((status) => [status, json(string)])),
    },
  });

const READ = "(await call(client)).a satisfies string;";
const SEND = 'await call(client, { body: { a: "x" } });';
const HANDLE = `const result = await call(client).result();
  if (!result.ok && result.error.kind === "api" && result.error.status === 404) result.error.body satisfies string;`;

const CASES = Object.entries({
  responseFieldRemoved: [
    get(object({ ...a, b: string })),
    get(object({ b: string })),
    READ,
  ],
  responseFieldOptional: [get(object(a)), get(object({ "a?": string })), READ],
  responseFieldNullable: [
    get(object(a)),
    get(object({ a: { type: ["string", "null"] } })),
    READ,
  ],
  responseFieldRetyped: [get(object(a)), get(object({ a: integer })), READ],
  responseFieldAdded: [get(object(a)), get(object({ ...a, b: string })), READ],
  responseFieldRequired: [
    get(object({ "a?": string })),
    get(object(a)),
    "(await call(client)).a?.trim();",
  ],
  responseSplit: [
    get(object({ ...a, b: string })),
    get({ allOf: [object(a), object({ b: string })] }),
    READ,
  ],
  responseEnumGrown: [
    get({ enum: ["a"] }),
    get({ enum: ["a", "b"] }),
    '(await call(client)) satisfies "a";',
  ],
  responseUnionGrown: [
    get({ oneOf: [tagged("a"), tagged("b")] }),
    get({ oneOf: [tagged("a"), tagged("b"), tagged("c")] }),
    '(await call(client)).kind satisfies "a" | "b";',
  ],
  responseMayBeEmpty: [
    get(object(a)),
    operation({ responses: { 200: json(object(a)), 204: {} } }),
    READ,
  ],
  requestFieldRequired: [
    post(object(a)),
    post(object({ ...a, b: string })),
    SEND,
  ],
  requestFieldOptional: [
    post(object(a)),
    post(object({ ...a, "b?": string })),
    SEND,
  ],
  requestFieldRemoved: [
    post(object({ "a?": string, "b?": string })),
    post(object({ "b?": string })),
    SEND,
  ],
  requestNullable: [
    post(object(a)),
    post(object({ a: { type: ["string", "null"] } })),
    SEND,
  ],
  requestEnumGrown: [
    post(object({ a: { enum: ["x"] } })),
    post(object({ a: { enum: ["x", "y"] } })),
    SEND,
  ],
  requestEnumShrunk: [
    post(object({ a: { enum: ["x", "y"] } })),
    post(object({ a: { enum: ["y"] } })),
    SEND,
  ],
  parameterRequired: [query(false), query(true), "await call(client, {});"],
  parameterOptional: [
    query(true),
    query(false),
    'await call(client, { query: { q: "x" } });',
  ],
  parameterRemoved: [
    query(false),
    operation({}),
    'await call(client, { query: { q: "x" } });',
  ],
  failureAdded: [failing([404]), failing([404, 409]), HANDLE],
  failureRemoved: [failing([404, 409]), failing([409]), HANDLE],
  functionRemoved: [operation({}), () => ({}), "await call(client);"],
});

const [before, after] = [0, 1].map((side) => ({
  paths: Object.fromEntries(
    CASES.map(([name, versions]) => [`/${name}`, versions[side](name)]),
  ),
}));
const consumers = Object.fromEntries(
  CASES.map(([name, [, , code]]) => [
    `${name}.ts`,
    `import { ${name} as call, createClient } from "./client/index.js";
    const client = createClient({ baseUrl: "/" });
    ${code}`,
  ]),
);

let errors, changes;
beforeAll(async () => {
  const compile = async (parts) =>
    typeErrors((await clientFor(openapi(parts), {}, consumers)).root);
  expect(await compile(before)).toEqual([]);
  errors = await compile(after);
  changes = await changesOf(before, after);
});

test.each(CASES.map(([name]) => name))("%s", (name) => {
  const breaks = changes.some(
    ({ verdict, operations }) =>
      verdict === "breaking" && operations.includes(name),
  );
  expect(breaks).toBe(errors.some((error) => error.startsWith(`${name}.ts`)));
});
