import { expected, run, type Check } from "./walk.js";

export function not(value: unknown, check: Check): boolean {
  return (
    !run(check, value) ||
    expected("a value that does not match the excluded schema")
  );
}

export function when(
  value: unknown,
  condition: Check,
  then: Check,
  otherwise?: Check,
): boolean {
  return run(condition, value) ? then(value) : (otherwise?.(value) ?? true);
}
