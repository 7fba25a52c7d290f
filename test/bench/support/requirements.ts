import { existsSync } from "node:fs";
import { benchModule } from "./workspace.js";

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

export function requireMachine(): void {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 22 || (major === 22 && minor < 19)) {
    refuse(
      `The peers need Node 22.19 or later, and both sides run on the same Node. This is ${process.version}.\n` +
        "Put a newer one first on PATH; test/bench/README.md shows how.",
    );
  }
  if (process.platform !== "linux") {
    refuse("The benchmarks need Linux: they read memory and CPU from /proc.");
  }
}

export function requireBenchPackage(): void {
  if (!existsSync(benchModule("@octokit/openapi"))) {
    refuse(
      "The peers and large specs are not installed. Run: npm ci --prefix test/bench --ignore-scripts",
    );
  }
}
