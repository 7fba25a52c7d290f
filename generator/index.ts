export { defineConfig, type Config } from "./config/define.js";
export type { Diagnostic } from "./diagnostics/diagnostic.js";
export { generate, type GenerateResult } from "./generate.js";
export type { ApiOptions, OperationFilter, PaginationRule } from "./options.js";
