import type { Key } from "../checks/walk.js";
import { driftOf, wireValue } from "../drift/defer.js";

function memberAt(root: unknown, path: readonly Key[]): unknown {
  return path.reduce((holder, key) => wireValue(Object(holder), key), root);
}

/** A deferred property was never decoded, so it goes back into an encoded copy as it came. */
export function keepingDeferred(
  value: unknown,
  encoded: unknown,
  encodedPath = (path: readonly Key[]): readonly Key[] => path,
): unknown {
  for (const { path } of driftOf(value)) {
    const target = encodedPath(path);
    const holder = Object(memberAt(encoded, target.slice(0, -1)));
    const isCopy = holder !== memberAt(value, path.slice(0, -1));
    if (isCopy && Object.hasOwn(holder, target.at(-1)!))
      holder[target.at(-1)!] = memberAt(value, path);
  }
  return encoded;
}
