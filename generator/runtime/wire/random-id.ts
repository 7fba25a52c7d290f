/** A text that nobody can guess. Browsers have `randomUUID` only on secure pages. */
export function randomId(): string {
  return typeof crypto.randomUUID === "function"
    ? crypto.randomUUID()
    : crypto.getRandomValues(new Uint32Array(4)).join("-");
}
