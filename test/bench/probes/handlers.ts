// Prints the seconds that a request takes in a generated handler and in Hono with Zod, on the routes of
// ../inputs/pets.yaml. Ours also checks its responses, as it does by default. Hono does not.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, createServer, request as httpRequest } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { getRequestListener } from "@hono/node-server";
import { zValidator } from "@hono/zod-validator";
import { Hono } from "hono";
import { z } from "zod";
import { secondsInTurn } from "./timing.ts";

const [module, transport] = process.argv.slice(2);
const { createHandler } = await import(module!);

const pet = {
  name: "Rex",
  age: 3,
  owner: null,
  visits: Array.from({ length: 10 }, (_, index) => ({
    vet: `vet ${index}`,
    cost: index + 0.5,
  })),
};

const ours = createHandler({
  operations: {
    getPet: () => ({ status: 200, body: pet }),
    putPet: ({ body }) => ({ status: 200, body }),
  },
});

const path = z.object({ id: z.coerce.number().int().min(1) });
const query = z.object({
  limit: z.coerce.number().int().max(100).optional(),
  sort: z.enum(["name", "age"]).optional(),
});
const body = z.object({
  name: z.string().min(1),
  age: z.int().min(0),
  owner: z.string().nullable(),
  visits: z.array(z.object({ vet: z.string(), cost: z.number() })),
});
const hono = new Hono()
  .get(
    "/pets/:id",
    zValidator("param", path),
    zValidator("query", query),
    (c) => c.json(pet),
  )
  .put("/pets/:id", zValidator("param", path), zValidator("json", body), (c) =>
    c.json(c.req.valid("json")),
  ).fetch;

function inProcess(handler) {
  return async (path, init) =>
    (await handler(new Request(`http://127.0.0.1${path}`, init))).text();
}

async function onLoopback(handler) {
  const server = createServer(getRequestListener(handler));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const agent = new Agent({ keepAlive: true });
  return async (path, { body, ...options }) => {
    const sent = httpRequest({
      host: "127.0.0.1",
      port,
      path,
      agent,
      ...options,
    }).end(body);
    return text((await once(sent, "response"))[0]);
  };
}

const senders = await Promise.all(
  [ours, hono].map(transport === "loopback" ? onLoopback : inProcess),
);
const requests = {
  GET: ["/pets/7?limit=20&sort=age", {}],
  PUT: [
    "/pets/7",
    {
      method: "PUT",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(pet),
    },
  ],
} as const;

const results = {};
for (const [method, [path, init]] of Object.entries(requests)) {
  for (const send of senders) {
    assert.deepEqual(JSON.parse(await send(path, init)), pet);
    assert.doesNotMatch(await send(path.replace("7", "0"), init), /Rex/);
  }
  results[method] = await secondsInTurn(
    senders.map((send) => () => send(path, init)),
  );
}
console.log(JSON.stringify(results));
process.exit();
