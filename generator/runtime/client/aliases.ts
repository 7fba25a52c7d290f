import type { Input } from "./call-types.js";
import { own } from "../wire/members.js";

/** A path value may be given under its name, `id`, or under its variable as the spec writes it, `id:int`. */
export function withAliases(
  options: Input | undefined,
  aliases: Readonly<Record<string, string>>,
): Input {
  const values = Object.entries(aliases).map(([name, alias]) => [
    name,
    own(options?.path, name) ?? own(options?.path, alias),
  ]);
  return {
    ...options,
    path: { ...options?.path, ...Object.fromEntries(values) },
  };
}
