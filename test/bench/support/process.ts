import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { BENCH } from "./workspace.js";

const SAMPLE_MS = 25;
const TICKS_PER_SECOND = 100;
/** Redocly's CLI would otherwise report its use and look for updates. */
const OFFLINE = {
  REDOCLY_TELEMETRY: "off",
  REDOCLY_SUPPRESS_UPDATE_NOTICE: "true",
};

export interface Cost {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakBytes: number;
}

/** The high-water marks of resident memory of a process and its living descendants, added up. */
function treeBytes(pid: string): number {
  try {
    const status = readFileSync(`/proc/${pid}/status`, "utf8");
    const own = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) * 1024;
    return readdirSync(`/proc/${pid}/task`)
      .flatMap(
        (task) =>
          readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(
            /\d+/g,
          ) ?? [],
      )
      .reduce((sum, child) => sum + treeBytes(child), own);
  } catch {
    // It ended while being read.
    return 0;
  }
}

/** The user and system time of all our descendants that have ended. */
function childCpuSeconds(): number {
  const stat = readFileSync("/proc/self/stat", "utf8");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return (Number(fields[13]) + Number(fields[14])) / TICKS_PER_SECOND;
}

/** Runs a script on this Node, from start to exit, and rejects on any other status than those given. */
export async function timeNode(
  args: readonly string[],
  cwd: string,
  statuses: readonly number[] = [0],
): Promise<Cost & { output: string }> {
  const cpuBefore = childCpuSeconds();
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...OFFLINE },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  }
  let peakBytes = 0;
  const sampler = setInterval(() => {
    peakBytes = Math.max(peakBytes, treeBytes(String(child.pid)));
  }, SAMPLE_MS);
  const [status, signal] = await once(child, "close").finally(() =>
    clearInterval(sampler),
  );
  const seconds = (performance.now() - start) / 1000;
  if (!statuses.includes(status)) {
    throw new Error(
      `${args.join(" ")} ended with ${signal ?? status}:\n${output.slice(-2000)}`,
    );
  }
  const cpuSeconds = childCpuSeconds() - cpuBefore;
  return { seconds, cpuSeconds, peakBytes, output };
}

/** Node runs the probes as they are, so that no loader rewrites the code under measure. */
export function probeArguments(
  name: string,
  args: readonly string[],
): string[] {
  return ["--expose-gc", join(BENCH, "probes", `${name}.ts`), ...args];
}

/** Runs a probe in a new process, and gives the JSON that it prints. */
export async function probe<T>(
  name: string,
  args: readonly string[],
  timeout = 600_000,
): Promise<T> {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    probeArguments(name, args),
    { timeout },
  );
  return JSON.parse(stdout);
}
