import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { runCommandLine } from "../../generator/cli/program.js";
import { filesIn, workspace } from "./project.js";

export const REPOSITORY = join(import.meta.dirname, "../..");

const NO_COLOR_CHOICE = { NO_COLOR: undefined, FORCE_COLOR: undefined };

let built;

/** The package laid out as it is installed, without the wait for the compiler. */
export function builtPackage() {
  if (built) return built;
  const manifest = readFileSync(join(REPOSITORY, "package.json"));
  built = workspace({ "package.json": manifest });
  for (const name of ["generator", "node_modules"]) {
    symlinkSync(join(REPOSITORY, name), join(built, name), "junction");
  }
  const outdir = `--outdir=${join(built, "dist")}`;
  execFileSync("npm", ["run", "--silent", "bundle", "--", outdir], {
    cwd: REPOSITORY,
  });
  return built;
}

/** Starts a program. The `stdout` and `stderr` of the result grow while it runs. */
export function start(cwd, [program, ...args], env = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...NO_COLOR_CHOICE, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const state = { child, stdout: "", stderr: "", closed: once(child, "close") };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => (state[name] += text));
  }
  return state;
}

export async function run(cwd, command, env = {}) {
  const state = start(cwd, command, env);
  const [status] = await state.closed;
  return { status, stdout: state.stdout, stderr: state.stderr };
}

/** Runs a program that must succeed, and gives what it printed. */
export async function succeed(cwd, command, env = {}) {
  const { status, stdout, stderr } = await run(cwd, command, env);
  if (status === 0) return stdout;
  throw new Error(`${command.join(" ")} gave ${status}:\n${stdout}${stderr}`);
}

/**
 * As `run` for `wireproof`, but in this process, which spares the start-up. It takes over the working
 * directory and the output streams, so await each call. A command that does not end needs `start`.
 */
export async function cli(cwd, args, env = {}) {
  const before = {
    cwd: process.cwd(),
    argv: process.argv,
    env: { ...process.env },
  };
  const variables = Object.entries({ ...NO_COLOR_CHOICE, ...env });
  const printed = { stdout: "", stderr: "" };
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      printed[name] += text;
      return true;
    }),
  );
  try {
    process.chdir(cwd);
    process.argv = [process.execPath, "wireproof", ...args];
    for (const [name, value] of variables) vi.stubEnv(name, value);
    await runCommandLine();
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    process.exitCode = undefined;
    for (const [name] of variables) vi.stubEnv(name, before.env[name]);
    process.argv = before.argv;
    process.chdir(before.cwd);
    for (const spy of spies) spy.mockRestore();
  }
}

/** The command line of `wireproof`, for a process of its own. It ends before optimised code would pay. */
export function wireproof(...args) {
  return [
    process.execPath,
    "--no-opt",
    join(builtPackage(), "dist/cli/main.js"),
    ...args,
  ];
}

/** The text of every file under a folder, by relative path. */
export function contentsOf(root) {
  return Object.fromEntries(
    filesIn(root).map((name) => [name, readFileSync(join(root, name), "utf8")]),
  );
}
