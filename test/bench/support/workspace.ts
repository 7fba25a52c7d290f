import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const BENCH = join(import.meta.dirname, "..");
export const ROOT = join(BENCH, "../..");

export function benchModule(path: string): string {
  return join(BENCH, "node_modules", path);
}

export function versionOf(packageFolder: string): string {
  const manifest = readFileSync(join(packageFolder, "package.json"), "utf8");
  return JSON.parse(manifest).version;
}

const scratch = mkdtempSync(join(tmpdir(), "wireproof-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

export function write(folder: string, name: string, text: string): string {
  const path = join(folder, name);
  writeFileSync(path, text);
  return path;
}

/** A path to a new file that holds `text`. */
export function scratchFile(name: string, text: string): string {
  return write(mkdtempSync(join(scratch, "file-")), name, text);
}

const TSCONFIG = {
  compilerOptions: {
    target: "es2022",
    // orval's imports have no extension.
    module: "preserve",
    lib: ["es2022", "dom", "dom.iterable", "dom.asynciterable"],
    types: [],
    strict: true,
    noEmit: true,
    skipLibCheck: true,
  },
  include: ["client"],
};

/** An empty consumer's project. It has a node_modules of its own, so its formatting cache is cold. */
export function newProject(): string {
  const project = mkdtempSync(join(scratch, "project-"));
  // The peers choose their dialect of Zod by this entry.
  const dependencies = { zod: versionOf(benchModule("zod")) };
  const manifest = { type: "module", dependencies };
  write(project, "package.json", JSON.stringify(manifest));
  write(project, "tsconfig.json", JSON.stringify(TSCONFIG));
  mkdirSync(join(project, "node_modules"));
  symlinkSync(benchModule("zod"), join(project, "node_modules/zod"));
  return project;
}
