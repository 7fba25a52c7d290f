// Usage: npm run build && npx tsx test/corpus/impact.ts OLD.json NEW.json
// Takes two versions of GitHub Enterprise Server's spec, from @octokit/openapi. It runs `impact` on a program that
// calls 12 operations, and fails if `tsc` then refuses a line that was not reported, or if regenerating changes the report.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeGhesApp } from "../bench/inputs/ghes-app.js";

const ROOT = join(import.meta.dirname, "../..");
const [oldSpec, newSpec] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "wireproof-impact-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

function run(script: string, ...args: string[]): string {
  const options = {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: Infinity,
  } as const;
  return spawnSync(process.execPath, [join(ROOT, script), ...args], options)
    .stdout;
}

function refusedLines(): string[] {
  run("dist/cli/main.js", "generate");
  const errors = run("node_modules/typescript/bin/tsc").matchAll(
    /^(\S+)\((\d+),/gm,
  );
  return [...new Set([...errors].map(([, file, line]) => `${file}:${line}`))];
}

writeGhesApp(folder, oldSpec!);
const earlier = refusedLines();
copyFileSync(newSpec!, join(folder, "spec.json"));
const report = run("dist/cli/main.js", "impact");
const refused = refusedLines().filter((line) => !earlier.includes(line));
const misses = refused.filter((line) => !report.includes(` ${line} `));
const isStable = report === run("dist/cli/main.js", "impact");

console.log(report);
console.log({ earlier, refused, misses, isStable });
if (misses.length > 0 || !isStable) process.exitCode = 1;
