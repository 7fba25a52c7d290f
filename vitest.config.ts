import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "test/live/**"],
    // Many tests run the compiler; the limit only catches a hang.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
