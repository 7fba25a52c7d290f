import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/live/*.test.ts"],
    globalSetup: "test/support/scratch.ts",
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
