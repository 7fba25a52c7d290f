import type { Module } from "./module.js";
import { regExp } from "./text.js";

/** The expression for a schema's pattern. */
export function patternExpression(pattern: RegExp, module: Module): string {
  const plain = regExp(pattern, () => module.global("RegExp"));
  // Only a pattern that lowering found slow has a `test` of its own.
  if (!Object.hasOwn(pattern, "test")) return plain;
  return `/* @__PURE__ */ ${module.value("runtime/checks/linear-time", "inLinearTime")}(${plain})`;
}
