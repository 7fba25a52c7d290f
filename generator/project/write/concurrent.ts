// Two runs may work in one folder at once, as `--watch` and a commit hook do. Neither waits for the other,
// since a lock would outlive a killed run. Each allows for files and folders that the other has just removed.

/** Each other run removes a thing once, so only a crowd of runs needs more than two. */
const MAX_ATTEMPTS = 10;

function isGone(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "ENOENT";
}

/** Gives nothing where the file or folder is no longer there. */
export function unlessGone<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (isGone(error)) return undefined;
    throw error;
  }
}

/** Tries again where a file or folder went missing on the way. */
export function retryIfGone(action: (isRetry: boolean) => void): void {
  for (let attempt = 1; ; attempt++) {
    try {
      return action(attempt > 1);
    } catch (error) {
      if (!isGone(error) || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
