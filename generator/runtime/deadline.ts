/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Waits for `work`, for the time to pass, which gives `undefined`, or for the signal, which rejects.
 * It does not rely on `work` to stop, and leaves no timer or listener behind.
 */
export function within<Value>(
  ms: number,
  signal: AbortSignal | undefined,
  work?: (endDeadline: () => void) => Promise<Value>,
): Promise<Value | undefined> {
  let timer: ReturnType<typeof setTimeout>;
  let abort: () => void;
  return new Promise<Value | undefined>((resolve, reject) => {
    abort = () => reject(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    timer = setTimeout(resolve as () => void, Math.min(ms, MAX_TIMER_MS));
    work?.(() => clearTimeout(timer)).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  });
}
