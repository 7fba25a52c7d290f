import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { REPOSITORY, run, succeed } from "../support/command.js";
import { PETS } from "../support/pets.js";
import { workspace } from "../support/project.js";

const SOURCES =
  "generator docs README.md CHANGELOG.md LICENSE package.json package-lock.json tsconfig.json tsconfig.build.json .gitignore";

// What `npm test` sets would point a nested npm back at this checkout.
const ENV = {
  npm_config_local_prefix: undefined,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
  NODE_PATH: undefined,
};

export const shell = (root, line) => succeed(root, line.split(" "), ENV);
export const cli = (root, line) =>
  run(root, ["node_modules/.bin/wireproof", ...line.split(" ")], ENV);

export async function commit(root) {
  const author = "-c user.name=test -c user.email=test@example.com";
  await shell(root, "git init --quiet");
  await shell(root, "git add --all");
  await shell(root, `git ${author} commit --no-gpg-sign --message=change`);
}

export function checkout() {
  const root = workspace();
  for (const name of SOURCES.split(" ")) {
    cpSync(join(REPOSITORY, name), join(root, name), { recursive: true });
  }
  return root;
}

/** The path of the tarball that `npm pack` makes. */
export async function packed() {
  const source = checkout();
  const modules = join(REPOSITORY, "node_modules");
  symlinkSync(modules, join(source, "node_modules"), "junction");
  const printed = await shell(source, "npm pack --silent");
  return join(source, printed.trim().split("\n").at(-1));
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
export const client = createClient({ baseUrl: "http://127.0.0.1:" + server.address().port });
console.log((await getPet(client, { path: { id: "rex" } })).name);
server.close();
`;

export async function consumerOf(source) {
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
      compilerOptions: {
        module: "nodenext",
        strict: true,
        skipDefaultLibCheck: true,
        outDir: "built",
      },
    },
    "wireproof.config.ts": `import { defineConfig } from "wireproof";
      export default defineConfig({ apis: [{ input: "pets.yaml", output: "src/pets", openapiTypes: true }] });`,
    "pets.yaml": PETS,
    "app.js": APP,
  });
  await succeed(root, ["npm", "install", "--save-dev", source], ENV);
  return root;
}

export async function expectWorkingClient(root) {
  await shell(root, "npx --no wireproof generate");
  await shell(root, "npx --no tsc");
  expect(await shell(root, "node app.js")).toBe("/pets/rex\n");
}
