import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { start, wireproof } from "../support/command.js";
import { PETS } from "../support/pets.js";
import { workspace, writeFiles } from "../support/project.js";

function watching(files) {
  const root = workspace(files);
  const watcher = start(root, wireproof("generate", "-w", "--formatter=none"));
  onTestFinished(async () => {
    watcher.child.kill();
    await watcher.closed;
  });

  /** Waits for a message, and gives all that was printed since the last wait. */
  async function next(message = "Watching for changes.") {
    const printed = () => watcher.stderr + watcher.stdout;
    await vi.waitFor(() => expect(printed()).toContain(message), 120_000);
    const text = printed();
    watcher.stderr = watcher.stdout = "";
    return text;
  }
  /** Saves as many editors do, by replacing the file. */
  function save(name, content, message) {
    writeFiles(root, { "saving.tmp": content });
    renameSync(join(root, "saving.tmp"), join(root, name));
    return next(message);
  }
  const read = (name) => readFileSync(join(root, name), "utf8");
  return { root, next, save, read };
}

it("follows references, overlays and the config, and survives broken saves", async () => {
  const config = (options) => `export default { apis: [
    { input: "a.yaml", output: "a", overlays: ["overlay.json"] },
    { input: "b.yaml", output: "b", ${options} } ] };`;
  const overlay = (description) => ({
    overlay: "1.0.0",
    info: { title: "Mend", version: "1" },
    actions: [{ target: "$.components.schemas.Pet", update: { description } }],
  });
  const { next, save, read } = watching({
    "wireproof.config.ts": config(""),
    "a.yaml": PETS.replace("type: integer", "$ref: age.yaml"),
    "age.yaml": "type: integer",
    "overlay.json": overlay("First."),
    "b.yaml": PETS,
  });
  expect(await next()).toMatch(/a\.yaml -> a.*\nb\.yaml -> b/);

  expect(await save("age.yaml", "type: boolean")).not.toContain("b.yaml");
  expect(read("a/types.ts")).toContain("boolean");

  expect(await save("age.yaml", "type: [")).toMatch(/age\.yaml:\d+:\d+/);
  expect(read("a/types.ts")).toContain("boolean");
  expect(await save("age.yaml", "$ref: later.yaml")).toContain("later.yaml");
  await save("later.yaml", "const: puppy");
  expect(read("a/types.ts")).toContain("puppy");

  await save("overlay.json", overlay("Second."));
  expect(read("a/types.ts")).toContain("Second.");

  await save("wireproof.config.ts", "export default {", "could not be loaded");
  expect(await save("wireproof.config.ts", config(""))).not.toContain("->");
  const printed = await save(
    "wireproof.config.ts",
    config('importExtension: ".ts"'),
  );
  expect(printed).not.toContain("a.yaml");
  expect(read("b/index.ts")).toContain('"./client.ts"');
});

it("takes up a spec that is added to specs/", async () => {
  const { root, next, save } = watching({ "specs/a.yaml": PETS });
  await next();
  expect(await save("specs/b.yaml", PETS)).not.toContain("a.yaml");
  expect(existsSync(join(root, "generated/b/index.ts"))).toBe(true);
});

it("follows a plugin's own files", async () => {
  const { next, save, read } = watching({
    "wireproof.config.ts": `import { note } from "./note.js";
      export default { apis: [{ input: "a.yaml", output: "a", plugins: [note] }] };`,
    "note.ts": `import { text } from "./text.js";
      export const note = { name: "note", emit: (_, files) => files.add("note.md").print(text) };`,
    "text.ts": 'export const text = "First.";',
    "a.yaml": PETS,
  });
  await next();
  await save("text.ts", 'export const text = "Second.";');
  expect(read("a/note.md")).toContain("Second.");
});
