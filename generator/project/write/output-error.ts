/** Files could not be formatted or written, for a reason that the user can mend. */
export class OutputError extends Error {
  override readonly name = "OutputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
