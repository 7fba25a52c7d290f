import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { exportedConstant } from "../../generator/kit/constant.js";
import { render } from "../../generator/kit/render.js";
import { finishFiles } from "../../generator/project/write/finish.js";
import { builtPackage, succeed } from "../support/command.js";
import { workspace } from "../support/project.js";

it("fails on a syntax error, and shows its line", () => {
  const statements = [
    exportedConstant("a", "1"),
    exportedConstant("b", '"x" +'),
  ];
  expect(() => render("broken.ts", statements)).toThrow(
    /broken\.ts has a syntax error at line 3: Expression expected\.\nexport const b = "x" \+;/,
  );
  expect(render("broken.ts", statements.slice(0, 1))).toBe(
    "export const a = 1;\n",
  );
});

it("fails the run with no formatter too", async () => {
  const settings = { formatter: "none", output: workspace() };
  await expect(finishFiles([["a.ts", ["let = ;"]]], settings)).rejects.toThrow(
    "syntax error",
  );
});

describe("a worker", () => {
  // Enough text to start one.
  const drafts = Array.from({ length: 40 }, (_, index) => [
    `${index}.ts`,
    [exportedConstant(`text${index}`, `'${"x".repeat(10_000)}'`)],
  ]);

  /** Runs the built package, and waits until a worker has printed a file. */
  async function finishInPackage(drafts) {
    const entry = pathToFileURL(join(builtPackage(), "dist/write/finish.js"));
    const root = workspace({
      "drafts.json": drafts,
      "run.js": `
        import { once } from "node:events";
        import { readFileSync } from "node:fs";
        import os from "node:os";
        import { syncBuiltinESMExports } from "node:module";
        import { finishFiles } from ${JSON.stringify(entry)};
        os.availableParallelism = () => 2;
        syncBuiltinESMExports();
        const started = once(process, "worker");
        async function* drafts() {
          yield* JSON.parse(readFileSync("drafts.json", "utf8"));
          const [worker] = await started;
          await once(worker, "message");
        }
        const files = await finishFiles(drafts(), { formatter: "prettier", output: process.cwd() }).catch(
          (error) => [[error.message]],
        );
        console.log(JSON.stringify([...files]));`,
    });
    return JSON.parse(await succeed(root, [process.execPath, "run.js"]));
  }

  it("changes no byte, and no order", async () => {
    const settings = { formatter: "prettier", output: workspace() };
    const here = await finishFiles(drafts, settings);
    expect(await finishInPackage(drafts)).toEqual([...here]);
  });

  it("shares much work with a second one", async () => {
    const many = Array.from({ length: 280 }, (_, index) => [
      `${index}.ts`,
      `export const text${index} = '${"x".repeat(10_000)}'`,
    ]);
    const files = await finishInPackage(many);
    expect(files.map(([name, { text }]) => [name, text.slice(-4)])).toEqual(
      many.map(([name]) => [name, 'x";\n']),
    );
  });

  it("leaves a job that fails to the main thread, which reports it", async () => {
    const broken = drafts.with(1, ["1.ts", ["let = ;"]]);
    expect(await finishInPackage(broken)).toEqual([
      [expect.stringContaining("1.ts has a syntax error")],
    ]);
  });
});
