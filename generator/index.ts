export { defineConfig, type Config } from "./project/config/define.js";
export type { Diagnostic } from "./support/diagnostics/diagnostic.js";
export { generate, type GenerateResult } from "./project/generate.js";
export type {
  ApiOptions,
  OperationFilter,
  PaginationRule,
} from "./project/options.js";
