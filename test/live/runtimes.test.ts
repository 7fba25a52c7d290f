// A client and a handler in each runtime, from their TypeScript, with no build.
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { generate } from "../../generator/index.js";
import { start, succeed } from "../support/command.js";
import { linkPackages } from "../support/packages.js";
import { workspace } from "../support/project.js";
import { OUTCOMES, tourProject, tourServer } from "./tour.js";

const { NODE24_BIN = "node", DENO_BIN = "deno", BUN_BIN = "bun" } = process.env;
const OFFLINE = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

/** How each runs a file, and how it serves `handler` and prints the port. */
const RUNTIMES = {
  Node: {
    command: [NODE24_BIN],
    serving: `import { serve } from "@hono/node-server";
      serve({ ...options, fetch: handler }, ({ port }) => console.log("port " + port));`,
  },
  Deno: {
    command: [DENO_BIN, "run", "--allow-net=127.0.0.1"],
    serving: `Deno.serve({ ...options, onListen: ({ port }) => console.log("port " + port) }, handler);`,
  },
  Bun: {
    command: [BUN_BIN, "--no-install"],
    serving: `console.log("port " + Bun.serve({ ...options, fetch: handler }).port);`,
  },
};

const SPEC = `
openapi: 3.2.0
info: { title: Host, version: "1" }
paths:
  /word:
    get:
      operationId: getWord
      responses:
        "200": &text { description: Text., content: { text/plain: { schema: { type: string } } } }
  /events:
    get:
      operationId: watch
      responses:
        "200": { description: Numbers., content: { text/event-stream: { schema: { type: integer } } } }
  /file:
    head:
      operationId: hasFile
      responses: { "200": { description: It is there. } }
    put:
      operationId: putFile
      requestBody: { content: { application/octet-stream: {} } }
      responses: { "200": *text }
    post:
      operationId: postFile
      requestBody:
        content:
          multipart/form-data:
            schema: { type: object, properties: { title: { type: string }, file: { type: string, format: binary } } }
      responses: { "200": *text }
`;

const MEBIBYTE = 2 ** 20;
const LIMIT = 8 * MEBIBYTE;

const APP = `
import { createHandler } from "./api/handlers.ts";

async function sizeOf(stream) {
  let size = 0;
  for await (const chunk of stream) size += chunk.length;
  return size;
}

async function* slowly() {
  yield 1;
  // Longer than Bun lets a connection be idle.
  await new Promise((resolve) => setTimeout(resolve, 13_000));
  yield 2;
}

const options = { hostname: "127.0.0.1", port: 0 };
const handler = createHandler({
  streams: { putFile: ${LIMIT}, postFile: ${LIMIT} },
  operations: {
    getWord: () => ({ status: 200, body: "café" }),
    watch: () => ({ status: 200, body: slowly() }),
    hasFile: () => ({ status: 200 }),
    putFile: async ({ body }) => ({ status: 200, body: String(await sizeOf(body)) }),
    async postFile({ body }) {
      const sizes = [];
      for await (const { stream } of body) sizes.push(await sizeOf(stream));
      return { status: 200, body: (await body.fields()).title + " " + sizes };
    },
  },
});
`;

it("has Node 24", async () => {
  const version = await succeed(".", [
    NODE24_BIN,
    "-p",
    "process.versions.node",
  ]);
  expect(parseInt(version), "Set NODE24_BIN").toBeGreaterThanOrEqual(24);
});

describe.each(Object.entries(RUNTIMES))("%s", (_, { command, serving }) => {
  it("runs a client", async () => {
    const root = await tourProject({
      "main.ts": `import process from "node:process";
        import { tour } from "./tour.ts";
        console.log(JSON.stringify(await tour(process.argv[2])));`,
    });
    const printed = await succeed(
      root,
      [...command, "main.ts", await tourServer()],
      OFFLINE,
    );
    expect(JSON.parse(printed)).toEqual(OUTCOMES);
  });

  describe("serves a handler", () => {
    let host;
    let origin;
    beforeAll(async () => {
      const root = linkPackages(
        workspace({ "api.yaml": SPEC, "main.ts": APP + serving }),
      );
      await generate({
        input: join(root, "api.yaml"),
        output: join(root, "api"),
        importExtension: ".ts",
        handlers: true,
      });
      host = start(root, [...command, "main.ts"], OFFLINE);
      await vi.waitFor(
        () => expect(host.stdout, host.stderr).toMatch(/port \d+\n/),
        60_000,
      );
      origin = `http://127.0.0.1:${/\d+/.exec(host.stdout)[0]}`;
    });
    afterAll(() => void host?.child.kill());

    it("that states a true length for HEAD, or none", async () => {
      const lengthAt = async (path) =>
        (await fetch(origin + path, { method: "HEAD" })).headers.get(
          "content-length",
        );
      expect(await lengthAt("/word")).toBe("5");
      expect(await lengthAt("/events")).toBe(null);
      expect(await lengthAt("/file")).toBe(null);
    });

    it("whose event stream outlasts a silence", async () => {
      const text = await (await fetch(`${origin}/events`)).text();
      expect(text).toMatch(/^data: 1\n\n(:\n\n)+data: 2\n\n$/);
    });

    it("that reads uploads as streams, within their limit", async () => {
      const send = (method, body, headers = {}) =>
        fetch(`${origin}/file`, { method, body, headers });
      const bytes = Buffer.alloc(4 * MEBIBYTE);
      const gzip = { "content-encoding": "gzip" };
      const form = new FormData();
      form.set("file", new Blob([bytes]));
      form.set("title", "é");
      expect(await (await send("PUT", bytes)).text()).toBe("4194304");
      expect(await (await send("PUT", gzipSync(bytes), gzip)).text()).toBe(
        "4194304",
      );
      expect(await (await send("POST", form)).text()).toBe("é 4194304");
      expect(
        (await send("PUT", gzipSync(Buffer.alloc(LIMIT + 1)), gzip)).status,
      ).toBe(413);
      expect((await send("PUT", Buffer.from("no gzip"), gzip)).status).toBe(
        400,
      );
      expect(host.stderr).toBe("");
    });
  });
});
