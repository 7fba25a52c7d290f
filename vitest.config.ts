import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: {
    alias: {
      "wireproof/plugin": fileURLToPath(
        new URL("generator/plugin.ts", import.meta.url),
      ),
    },
  },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "test/live/**"],
    globalSetup: "test/support/scratch.ts",
    setupFiles: "test/support/restore.ts",
    // A worker loads the generator, the compiler and its libraries once, for all of its files.
    isolate: false,
    maxWorkers: "100%",
    // A worker has no idle core for the engine's background work: collecting garbage, and optimising code that runs briefly.
    execArgv: ["--max-semi-space-size=128", "--no-turbo-inlining"],
    // Many tests run the compiler; the limit only catches a hang.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
