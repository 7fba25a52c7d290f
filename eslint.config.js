import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig(
  {
    ignores: [
      "dist",
      "generated",
      "test/golden/**/output",
      "test/bench/node_modules",
    ],
  },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["generator/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": [
        "error",
        { allowExpressions: true },
      ],
    },
  },
);
