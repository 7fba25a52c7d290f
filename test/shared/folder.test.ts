import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { start, wireproof } from "../support/command.js";
import {
  common,
  configOf,
  returning,
  sending,
  shop,
  spec,
  SPECS,
} from "./support.js";

const OPEN = { both: { enums: "open" } };
const ONLY_SENDS = { "orders.yaml": spec([sending("order", common("Money"))]) };

async function mismatches({ run }) {
  const { files } = JSON.parse(
    (await run("generate", "--check", "--format", "json")).stdout,
  );
  return files.map(
    ({ state, path }) => `${state} ${path.replaceAll("\\", "/")}`,
  );
}

async function generated(config, files) {
  const project = shop(config, files);
  expect((await project.run("generate")).status).toBe(0);
  return project;
}

it("checks and mends the shared folder as it does a client's", async () => {
  const project = await generated();
  const before = project.files();
  expect(await mismatches(project)).toEqual([]);
  project.write({
    "api/shared/types.ts": `${before["shared/types.ts"]}// edited\n`,
    "api/shared/old.ts": before["shared/types.ts"],
    "api/shared/mine.ts": "",
  });
  rmSync(join(project.root, "api/shared/runtime/checks.ts"));
  expect(await mismatches(project)).toEqual([
    "missing api/shared/runtime/checks.ts",
    "stale api/shared/types.ts",
    "left-over api/shared/old.ts",
  ]);
  await project.run("generate");
  expect(project.files()).toEqual({ ...before, "shared/mine.ts": "" });
});

it("follows a change of one API that the cache has not seen", async () => {
  const project = await generated(OPEN, ONLY_SENDS);
  expect(project.files()["shared/types.ts"]).not.toContain("string & {}");
  project.write({
    "orders.yaml": SPECS["orders.yaml"],
    ...configOf({ ...OPEN, payments: { mocks: true } }),
  });
  await project.run("generate");
  expect(project.files()["shared/types.ts"]).toContain("string & {}");
  expect(project.files()).toHaveProperty(["shared/runtime/mock.ts"]);
  project.write(configOf(OPEN));
  await project.run("generate");
  expect(project.files()).toEqual((await generated(OPEN)).files());
});

it("leaves nothing behind when it is turned on, moved and turned off", async () => {
  const project = await generated({ shared: undefined });
  const apart = project.files();
  for (const shared of ["api/shared", "api/in common"]) {
    project.write(configOf({ shared }));
    await project.run("generate");
    expect(project.files()).toEqual((await generated({ shared })).files());
  }
  project.write(configOf({ shared: undefined }));
  rmSync(join(project.root, "node_modules"), { recursive: true });
  expect(await mismatches(project)).toContain(
    "left-over api/in common/types.ts",
  );
  await project.run("generate");
  expect(project.files()).toEqual(apart);
  expect(existsSync(join(project.root, "api/in common"))).toBe(false);
});

it("stays for the others when one API is generated alone", async () => {
  const project = await generated();
  const before = project.files();
  const others = (files) =>
    Object.entries(files).filter(([name]) => !name.startsWith("orders/"));
  await project.run(
    "generate",
    "orders.yaml",
    "--out",
    "api/orders",
    "--formatter=none",
  );
  expect(others(project.files())).toEqual(others(before));
  expect(project.files()).toHaveProperty(["orders/runtime/client.ts"]);
  await project.run("generate");
  expect(project.files()).toEqual(before);
});

describe("with a client that the config does not name", () => {
  const api = (input, output) => ({ input, output, formatter: "none" });
  const without = (folder, files) =>
    Object.entries(files).filter(([name]) => !name.startsWith(folder));

  it("stays as it is until that client is deleted", async () => {
    const project = await generated();
    const before = project.files();
    project.write(configOf({ apis: [api("payments.yaml", "api/payments")] }));
    expect(await project.run("generate")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/shared-in-use.*api.orders/),
    });
    expect(without("payments/", project.files())).toEqual(
      without("payments/", before),
    );
    expect(project.files()).toHaveProperty(["payments/runtime/client.ts"]);
    expect(await mismatches(project)).toEqual([]);

    rmSync(join(project.root, "api/orders"), { recursive: true });
    expect((await project.run("generate")).stderr).not.toContain("warning");
    expect(project.files()).not.toHaveProperty(["payments/runtime/client.ts"]);
  });

  it("is used where it need not change, and still lists that client", async () => {
    const project = await generated();
    project.write(configOf({ orders: { output: "api/sales" } }));
    expect((await project.run("generate")).stderr).not.toContain("warning");
    expect(project.files()["shared/CLIENTS.md"]).toMatch(
      /orders.*payments.*sales/s,
    );
  });
});

it("changes nothing while one spec has an error", async () => {
  const project = await generated();
  const before = project.files();
  project.write({ "orders.yaml": "[", "payments.yaml": spec([]) });
  expect((await project.run("generate")).status).toBe(1);
  expect(project.files()).toEqual(before);
});

it.each(["api", "api/orders", "api/Orders/shared"])(
  "cannot be %s",
  async (shared) => {
    const { status, stderr } = await shop({ shared }).run("generate");
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining(
        "`shared` cannot be, hold or lie in an output folder",
      ),
    ]);
  },
);

it("keeps what the others need when --watch sees one spec change", async () => {
  const { root, write, files } = shop({ orders: { mocks: true } });
  const watcher = start(root, wireproof("generate", "--watch"));
  onTestFinished(async () => {
    watcher.child.kill();
    await watcher.closed;
  });
  const runs = (count) =>
    vi.waitFor(
      () =>
        expect(watcher.stdout.split("Watching").length).toBeGreaterThan(count),
      120_000,
    );
  await runs(1);
  write({ "payments.yaml": spec([returning("ping", { type: "string" })]) });
  await runs(2);
  expect(files()).toHaveProperty(["shared/runtime/mock.ts"]);
  expect(files()["orders/types.ts"]).toContain("interface Money ");
  expect(files()).not.toHaveProperty(["shared/types.ts"]);
});

describe("in a workspace", () => {
  const BUILT = {
    compilerOptions: { rootDir: "src", outDir: "dist" },
    include: ["src"],
  };

  it.each([
    [
      "sources",
      { "./*": "./src/*.ts" },
      {},
      true,
      "@shop/shared/api/runtime/client",
    ],
    [
      "built files",
      { "./*.js": { import: "./dist/*.js" } },
      BUILT,
      true,
      "@shop/shared/api/runtime/client.js",
    ],
    [
      "everything",
      undefined,
      BUILT,
      true,
      "@shop/shared/dist/api/runtime/client.js",
    ],
    [
      "sources, to another",
      { "./*": "./src/*.ts" },
      {},
      false,
      "../shared/src/api/runtime/client.js",
    ],
    [
      "one entry",
      "./dist/index.js",
      BUILT,
      true,
      "../shared/src/api/runtime/client.js",
      'Add "./*.js": "./dist/api/*.js" to the exports.',
    ],
    [
      "built files, to another",
      undefined,
      BUILT,
      false,
      "../shared/src/api/runtime/client.js",
      "Add @shop/shared to the dependencies.",
    ],
  ])(
    "is imported from a package that exports %s",
    async (_, exports, tsconfig, isNeeded, specifier, mend) => {
      const { run, root } = shop(
        {
          shared: "api/shared/src/api",
          apis: [
            { input: "orders.yaml", output: "api/orders", formatter: "none" },
          ],
        },
        {
          "api/shared/package.json": { name: "@shop/shared", exports },
          "api/shared/tsconfig.json": tsconfig,
          "api/orders/package.json": {
            dependencies: isNeeded ? { "@shop/shared": "workspace:*" } : {},
          },
        },
      );
      const { diagnostics } = JSON.parse(
        (await run("generate", "--format", "json")).stdout,
      );
      expect(diagnostics.map((one) => one.mend)).toEqual(mend ? [mend] : []);
      expect(
        readFileSync(join(root, "api/orders/client.ts"), "utf8"),
      ).toContain(`from "${specifier}"`);
    },
  );
});
