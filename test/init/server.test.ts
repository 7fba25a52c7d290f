import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { DONE, integer, object, reply, string } from "../handlers/support.js";
import { cli, contentsOf, start, wireproof } from "../support/command.js";
import { PETS } from "../support/pets.js";
import {
  NODE_PROJECT,
  openapi,
  typeErrors,
  workspace,
  writeFiles,
} from "../support/project.js";

const user = object({ id: integer, email: { ...string, format: "email" } });
const security = [{ "api-key": [] }];
const SPEC = openapi({
  paths: {
    "/users": {
      get: {
        operationId: "listUsers",
        summary: "Ends */ early",
        responses: { 200: reply(user) },
      },
      post: {
        operationId: "addUser",
        security,
        requestBody: reply(user),
        responses: { 201: reply(user) },
      },
      delete: {
        operationId: "dropUsers",
        security,
        responses: { ...DONE, 409: { description: "" } },
      },
    },
    "/word": {
      get: { operationId: "getWord", responses: { 200: reply(string) } },
    },
  },
  components: {
    securitySchemes: {
      "api-key": { type: "apiKey", in: "header", name: "x-key" },
    },
  },
});

/** Runs the project's `start` script, and gives a `fetch` for its paths. */
async function started(root) {
  const { scripts } = JSON.parse(
    readFileSync(join(root, "package.json"), "utf8"),
  );
  const [program, ...args] = scripts.start.split(" ");
  expect(program).toBe("wireproof");
  const server = start(root, wireproof(...args), { PORT: "0" });
  onTestFinished(() => void server.child.kill());
  await vi.waitFor(
    () => expect(server.stdout, server.stderr).toContain("\n"),
    60_000,
  );
  const [origin] = /http:\S+/.exec(server.stdout);
  return (path, method = "GET", headers = {}, body?) =>
    fetch(origin + path, {
      method,
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
}

it("writes a server that compiles, starts, and answers from mocks until a stub is filled", async () => {
  const root = workspace({ "users.json": SPEC, "src/.keep": "" });
  const { status, stdout, stderr } = await cli(root, [
    "init",
    "users.json",
    "--server",
  ]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toContain("Start the server with: npm start\n");
  const files = contentsOf(root);
  expect(files["wireproof.config.ts"]).toMatch(
    /handlers: true,\s+formats: true,/,
  );
  expect(files["src/server.ts"]).toMatchInlineSnapshot(`
    "import {
      createHandler,
      notImplemented,
      type AuthFunctions,
      type Handlers,
    } from "./generated/users/handlers.js";
    import { createMockFetch } from "./generated/users/mocks.js";

    // Each is given a credential, and returns who is calling, or \`undefined\` to refuse. Until it is
    // written, any credential gets a mock answer, and none reaches an operation that needs it.
    const auth: AuthFunctions = {
      async "api-key"() {
        return notImplemented();
      },
    };

    // Each is given { path, query, headers, body, auth }, checked and typed, and returns { status, body }.
    const operations: Handlers = {
      /** \`POST /users\` */
      async addUser() {
        return notImplemented();
      },

      /** \`DELETE /users\` */
      async dropUsers() {
        return notImplemented();
      },

      /** \`GET /word\` */
      async getWord() {
        return notImplemented();
      },

      /** \`GET /users\`: Ends *\\/ early */
      async listUsers() {
        return notImplemented();
      },
    };

    export const handler = createHandler({
      operations,
      auth,
      // Answers for each notImplemented(), which without it is a 501. A mock keeps its calls, so none is reused.
      fallback: (request) => createMockFetch()(request),
    });

    export default { fetch: handler };
    "
  `);

  const filled = files["src/server.ts"]
    .replace(
      /(?<=getWord\(\) {\s+return )[^;]+/,
      '{ status: 200, body: "mine" }',
    )
    .replace(/(?<=dropUsers\(\) {\s+return )[^;]+/, "{ status: 409 }");
  writeFiles(root, { "src/server.ts": filled });
  rmSync(join(root, "wireproof.config.ts"));
  expect(typeErrors(root, NODE_PROJECT)).toEqual([]);

  const ask = await started(root);
  const key = { "x-key": "any" };
  const ada = { id: 1, email: "ada@example.com" };
  expect(await (await ask("/word")).json()).toBe("mine");
  expect(await (await ask("/users")).json()).toEqual({
    id: expect.any(Number),
    email: expect.stringContaining("@"),
  });
  expect((await ask("/users", "POST", key, ada)).status).toBe(201);
  expect(
    (await ask("/users", "POST", key, { ...ada, email: "x" })).status,
  ).toBe(400);
  expect((await ask("/users", "POST", {}, ada)).status).toBe(401);
  // Nothing checks the key yet, so the mock answers and the operation does not run.
  expect((await ask("/users", "DELETE", key)).status).toBe(204);
}, 90_000);

it("overwrites neither a server nor a script", async () => {
  const mine = {
    "pets.yaml": PETS,
    "server.ts": "// mine",
    "package.json": { scripts: { start: "mine" } },
  };
  const root = workspace(mine);
  const { stdout } = await cli(root, ["init", "pets.yaml", "--server"]);
  expect(stdout).toContain("with: npx wireproof serve pets-server.ts\n");
  const files = contentsOf(root);
  expect(files["server.ts"]).toBe("// mine");
  expect(JSON.parse(files["package.json"]).scripts).toMatchObject({
    start: "mine",
    "start:api": "wireproof serve pets-server.ts",
  });

  const full = workspace({ ...mine, "pets-server.ts": "// mine" });
  const before = contentsOf(full);
  const { status, stderr } = await cli(full, ["init", "pets.yaml", "--server"]);
  expect([status, contentsOf(full)]).toEqual([2, before]);
  expect(stderr).toContain("server.ts and pets-server.ts are already there");
});

it.each([
  ["none.ts", "There is no file none.ts."],
  ["empty.ts", "must have `export default { fetch: handler }`"],
  ["broken.ts", "Could not load broken.ts: "],
])("`serve %s` says what is wrong", async (file, message) => {
  const root = workspace({
    "empty.ts": "export {};",
    "broken.ts": "const = 1",
  });
  const { status, stderr } = await cli(root, ["serve", file]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
