// Keys are logged, stored and sent to browsers. A hash of a secret can be guessed back, and a counter would give
// the next user's session the last one's stored data. So a random text stands in for a secret.
import { randomId } from "../wire/random-id.js";

/** A server sees new secrets without end. To forget one costs only its cached data. */
const MAX_STAND_INS = 10_000;

const standInsByValue = new Map<string, string>();
const standInsByIdentity = new WeakMap<object, string>();

/** The same text for equal JSON values, while the program runs. */
export function standInFor(value: unknown): string {
  const json = JSON.stringify(value);
  const standIn = standInsByValue.get(json) ?? `#${randomId()}`;
  // The one that was used last is forgotten last.
  standInsByValue.delete(json);
  standInsByValue.set(json, standIn);
  if (standInsByValue.size > MAX_STAND_INS) {
    const [oldest] = standInsByValue.keys();
    standInsByValue.delete(oldest!);
  }
  return standIn;
}

/** For what cannot be compared by its contents, such as a function or a `Blob`. */
export function standInForObject(value: object): string {
  if (!standInsByIdentity.has(value))
    standInsByIdentity.set(value, `#${randomId()}`);
  return standInsByIdentity.get(value)!;
}
