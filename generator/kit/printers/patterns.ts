import type { Module } from "../files/module.js";
import { regExp } from "../text/literals.js";
import { runtimeValue } from "../files/symbols.js";

/** The expression for a schema's pattern. */
export function patternExpression(pattern: RegExp, module: Module): string {
  const plain = regExp(pattern, () => module.global("RegExp"));
  // Only a pattern that lowering found slow has a `test` of its own.
  if (!Object.hasOwn(pattern, "test")) return plain;
  return `/* @__PURE__ */ ${module.use(runtimeValue("checks", "inLinearTime"))}(${plain})`;
}
