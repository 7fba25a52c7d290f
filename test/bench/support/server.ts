import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { probeArguments } from "./process.js";

/** Serves each file at any path whose last segment but one is the file's index, from a process of its own. */
export async function withServer<T>(
  files: readonly string[],
  use: (origin: string) => Promise<T>,
): Promise<T> {
  const server = spawn(process.execPath, probeArguments("server", files), {
    stdio: ["pipe", "pipe", "inherit"],
  });
  try {
    for await (const origin of createInterface(server.stdout)) {
      return await use(origin);
    }
    throw new Error("The loopback server did not start.");
  } finally {
    server.kill();
  }
}
