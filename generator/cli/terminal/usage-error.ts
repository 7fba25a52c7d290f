/** A command line that cannot be followed. The command exits with status 2. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
