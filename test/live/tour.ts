// One program that uses most of a client's runtime, with its server, for running in other engines.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { generate } from "../../generator/index.js";
import { workspace } from "../support/project.js";

const SPEC = `
openapi: 3.2.0
info: { title: Tour, version: "1" }
security: [{ token: [] }]
paths:
  /pets/{id}:
    get:
      operationId: getPet
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200": &pet
          description: A pet.
          content: { application/json: { schema: { $ref: "#/components/schemas/Pet" } } }
        "404": *pet
  /events:
    get:
      operationId: watchPets
      responses:
        "200":
          description: Pets.
          content: { text/event-stream: { schema: { $ref: "#/components/schemas/Pet" } } }
  /photos:
    post:
      operationId: addPhoto
      requestBody:
        content:
          multipart/form-data:
            schema: { type: object, properties: { photo: { type: string, format: binary } } }
      responses:
        "200": { description: The request's body., content: { application/octet-stream: {} } }
  /feed:
    post:
      operationId: sendPets
      requestBody:
        content: { application/jsonl: { itemSchema: { $ref: "#/components/schemas/Pet" } } }
      responses:
        "200": { description: The request's body., content: { application/octet-stream: {} } }
components:
  securitySchemes: { token: { type: http, scheme: bearer } }
  schemas:
    Pet:
      type: object
      required: [name]
      properties: { name: { type: string, pattern: "^\\\\p{L}" } }
`;

const PROGRAM = `
import { addPhoto, createClient, getPet, isPet, sendPets, watchPets } from "./client/index.ts";

async function* pets(pauseMs: number) {
  yield { name: "Ada" };
  if (pauseMs) await new Promise((resolve) => setTimeout(resolve, pauseMs));
  yield { name: "Bo" };
}

/** Chromium sends a lasting stream only over HTTP/2, so there \`pauseMs\` must be 0. */
export async function tour(baseUrl: string, pauseMs = 100) {
  const client = createClient({ baseUrl, auth: { token: "secret" } });
  const outcomes: Record<string, unknown> = { guard: [isPet({ name: "Émile" }), isPet({ name: "1" })] };
  for (const id of ["rex", "moved", "busy", "wrong", "missing", ".."]) {
    const result = await getPet(client, { path: { id }, drift: "reject" }).result();
    outcomes[id] = result.ok ? result.data.name : result.error.kind;
  }
  const silent = await getPet(client, { path: { id: "silent" }, timeoutMs: 50, retries: 0 }).result();
  outcomes.silent = !silent.ok && silent.error.kind;
  outcomes.feed = await (await sendPets(client, { body: pets(pauseMs) })).text();

  const events = [];
  for await (const pet of await watchPets(client)) events.push(pet.name);
  const echo = await addPhoto(client, { body: { photo: new File(["pixels"], "rex.png") } });
  return { ...outcomes, events, upload: /filename="rex.png"[^]*pixels/.test(await echo.text()) };
}
`;

export const OUTCOMES = {
  guard: [true, false],
  rex: "Bearer secret",
  moved: "Bearer secret",
  busy: "Bearer secret",
  wrong: "invalid-response",
  missing: "api",
  "..": "invalid-request",
  silent: "timeout",
  feed: '{"name":"Ada"}\n{"name":"Bo"}\n',
  events: ["Ada", "Bo"],
  upload: true,
};

/** A project with the client and `tour.ts`. */
export async function tourProject(files) {
  const root = workspace({ "api.yaml": SPEC, "tour.ts": PROGRAM, ...files });
  await generate({
    input: join(root, "api.yaml"),
    output: join(root, "client"),
    importExtension: ".ts",
  });
  return root;
}

/** Serves the API and any `more` routes until the test ends. A route gives a status, headers and a body. */
export async function tourServer(more = {}) {
  const typed = (type) => ({ "content-type": type });
  const pet = (status, name) => [
    status,
    typed("application/json"),
    JSON.stringify({ name }),
  ];
  const rex = ({ headers }) => pet(200, headers.authorization);
  const echo = async (request) => [
    200,
    typed("application/octet-stream"),
    await text(request),
  ];
  let busyCalls = 0;
  const routes = {
    "/pets/rex": rex,
    "/pets/moved": () => [307, { location: "/pets/rex" }],
    "/pets/busy": (request) =>
      busyCalls++ === 0 ? [503, { "retry-after": "0" }] : rex(request),
    "/pets/wrong": () => pet(200, 7),
    "/pets/missing": () => pet(404, "Nobody"),
    "/pets/silent": () => new Promise(() => {}),
    "/events": () => [
      200,
      typed("text/event-stream"),
      'data: {"name":"Ada"}\n\ndata: {"name":"Bo"}\n\n',
    ],
    "/photos": echo,
    "/feed": echo,
    ...more,
  };
  const server = createServer(async (request, response) => {
    const answer = await routes[request.url]?.(request);
    const [status, headers, body] = answer ?? [404];
    response.writeHead(status, headers).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
