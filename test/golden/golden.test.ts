// Each folder is a case: input/openapi.yaml, options.json if it needs any, and usage.ts, which is compiled and
// run against the client. `npm run test:update` rewrites output/. The runtime is left out of it, since it is a
// copy of generator/runtime.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { generate } from "../../generator/index.js";
import { linkPackages } from "../support/packages.js";
import {
  filesIn,
  load,
  NODE_PROJECT,
  typeErrors,
  workspace,
  writeFiles,
} from "../support/project.js";

const here = import.meta.dirname;
const cases = readdirSync(here).filter((name) =>
  existsSync(join(here, name, "input")),
);
const root = linkPackages(workspace());

function contentsOf(folder) {
  const names = filesIn(folder).filter((name) => !name.startsWith("runtime"));
  return Object.fromEntries(
    names.map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
}

beforeAll(async () => {
  for (const name of cases) {
    const optionsFile = join(here, name, "options.json");
    const output = join(root, name, "output");
    const options = existsSync(optionsFile)
      ? JSON.parse(readFileSync(optionsFile, "utf8"))
      : {};
    for (const key of Object.keys(options.scalars ?? {})) {
      options.scalars[key] = join(root, name, options.scalars[key]);
      cpSync(join(here, name, "scalars.ts"), join(root, name, "scalars.ts"));
    }
    const { diagnostics } = await generate({
      input: join(here, name, "input/openapi.yaml"),
      output,
      ...options,
    });
    const warnings = diagnostics.map(
      ({ line, column, code, message }) =>
        `${line}:${column} ${code}: ${message}\n`,
    );
    if (warnings.length > 0)
      writeFiles(output, { "warnings.txt": warnings.join("") });
    cpSync(join(here, name, "usage.ts"), join(root, name, "usage.ts"));
  }
});

describe.each(cases)("%s", (name) => {
  test("matches its golden files", () => {
    const actual = contentsOf(join(root, name, "output"));
    const golden = join(here, name, "output");
    if (process.env.MODE === "update") {
      rmSync(golden, { recursive: true, force: true });
      writeFiles(golden, actual);
    }
    expect(actual).toEqual(contentsOf(golden));
  });

  test("runs", async () => {
    const {
      accepted = [],
      rejected = [],
      pairs,
    } = load(join(root, name, "usage.ts"));
    const compared = (await pairs?.()) ?? [];
    expect(accepted.length + rejected.length + compared.length).toBeGreaterThan(
      0,
    );
    expect(accepted).toEqual(accepted.map(() => true));
    expect(rejected).toEqual(rejected.map(() => false));
    for (const [actual, expected] of compared) expect(actual).toEqual(expected);
  });
});

test("every case compiles for a browser", () => {
  expect(typeErrors(root)).toEqual([]);
});

test("every case compiles for Node, without the DOM library", () => {
  expect(typeErrors(root, NODE_PROJECT)).toEqual([]);
});
