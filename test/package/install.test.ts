// The package as a consumer gets it, in projects outside this checkout.
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { REPOSITORY, run, succeed } from "../support/command.js";
import { PETS, PETS_CHANGED } from "../support/pets.js";
import { workspace, writeFiles } from "../support/project.js";

// An install from git builds the package twice over.
vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });

const SOURCES =
  "generator docs README.md LICENSE package.json package-lock.json tsconfig.json tsconfig.build.json .gitignore";

// What `npm test` sets would point a nested npm back at this checkout.
const ENV = {
  npm_config_local_prefix: undefined,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
  NODE_PATH: undefined,
};

const shell = (root, line) => succeed(root, line.split(" "), ENV);
const cli = (root, line) =>
  run(root, ["node_modules/.bin/wireproof", ...line.split(" ")], ENV);

async function commit(root) {
  const author = "-c user.name=test -c user.email=test@example.com";
  await shell(root, "git init --quiet");
  await shell(root, "git add --all");
  await shell(root, `git ${author} commit --no-gpg-sign --message=change`);
}

function checkout() {
  const root = workspace();
  for (const name of SOURCES.split(" ")) {
    cpSync(join(REPOSITORY, name), join(root, name), { recursive: true });
  }
  return root;
}

const APP = `
import { once } from "node:events";
import { createServer } from "node:http";
import { createClient, getPet } from "./built/src/pets/index.js";

const server = createServer((request, response) => {
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ name: request.url }));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const client = createClient({ baseUrl: "http://127.0.0.1:" + server.address().port });
console.log((await getPet(client, { path: { id: "rex" } })).name);
server.close();
`;

async function consumerOf(source) {
  // With our locked versions, npm finds in its cache all that it needs, and drops the rest.
  const lock = JSON.parse(readFileSync(join(REPOSITORY, "package-lock.json")));
  const packages = Object.entries(lock.packages).filter(
    ([path, { dev }]) => path !== "" && !dev,
  );
  const root = workspace({
    "package-lock.json": {
      lockfileVersion: 3,
      packages: Object.fromEntries(packages),
    },
    ".gitignore": "node_modules\nbuilt\n",
    "tsconfig.json": {
      compilerOptions: { module: "nodenext", strict: true, outDir: "built" },
    },
    "wireproof.config.ts": `import { defineConfig } from "wireproof";
      export default defineConfig({ apis: [{ input: "pets.yaml", output: "src/pets", openapiTypes: true }] });`,
    "pets.yaml": PETS,
    "app.js": APP,
  });
  await succeed(root, ["npm", "install", "--save-dev", source], ENV);
  return root;
}

async function expectWorkingClient(root) {
  await shell(root, "npx --no wireproof generate");
  await shell(root, "npx --no tsc");
  expect(await shell(root, "node app.js")).toBe("/pets/rex\n");
}

describe("installed from npm pack", () => {
  let root;
  beforeAll(async () => {
    const source = checkout();
    const modules = join(REPOSITORY, "node_modules");
    symlinkSync(modules, join(source, "node_modules"), "junction");
    const printed = await shell(source, "npm pack --silent");
    root = await consumerOf(join(source, printed.trim().split("\n").at(-1)));
    await shell(root, "npx --no wireproof generate");
  });

  it("generates a client that compiles and calls a server", () =>
    expectWorkingClient(root));

  it("has generate(), and says how to get a formatter that is absent", async () => {
    writeFiles(root, {
      "script.js": `import { generate } from "wireproof";
        const options = { input: "pets.yaml", output: "built/scripted", mocks: true };
        console.log((await generate(options)).written.length > 0);
        await generate({ ...options, formatter: "oxfmt" }).catch((error) => console.log(error.message));`,
    });
    expect(await shell(root, "node script.js")).toMatch(
      /^true\n.*npm install --save-dev oxfmt/,
    );
  });

  it("takes a team through a change of the spec", async () => {
    await commit(root);
    expect((await cli(root, "generate --check")).status).toBe(0);

    writeFiles(root, { "pets.yaml": PETS_CHANGED });
    const check = await cli(root, "generate --check");
    expect(check.status).toBe(1);
    expect(check.stdout).toMatch(/types\.ts[^]*\+ +age\?: string;/);

    const report = await cli(root, "diff --base HEAD");
    expect(report.status).toBe(1);
    for (const word of [/breaking/i, /Pet/, /age/, /getPet/]) {
      expect(report.stdout).toMatch(word);
    }

    expect((await cli(root, "generate")).status).toBe(0);
    const diff = await shell(root, "git diff --no-color --unified=0 src");
    const lines = diff.match(/^[+-](?![+-]{2} ).*/gm);
    expect(lines).toContain("+  age?: string;");
    expect(lines.length).toBeLessThanOrEqual(16);
    expect((await cli(root, "generate --check")).status).toBe(0);
  });
});

it("works when installed from a git URL", async () => {
  const source = checkout();
  await commit(source);
  await expectWorkingClient(await consumerOf(`git+${pathToFileURL(source)}`));
});
