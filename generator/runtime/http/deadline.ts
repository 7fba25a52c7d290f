/** About 23 days. A timer that does not fit in 31 bits would fire at once. */
const MAX_TIMER_MS = 2e9;

const waiting = new WeakMap<AbortSignal, Set<() => void>>();

function wake(this: AbortSignal): void {
  for (const abort of waiting.get(this)!) abort();
}

/** Gives the function that stops listening. Calls share one listener, since Node warns of more than ten. */
export function listen(signal: AbortSignal, abort: () => void): () => void {
  const aborts = waiting.get(signal) ?? new Set();
  waiting.set(signal, aborts.add(abort));
  signal.addEventListener("abort", wake);
  return () => {
    aborts.delete(abort);
    if (!aborts.size) signal.removeEventListener("abort", wake);
  };
}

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
  let stop: (() => void) | undefined;
  return new Promise<Value | undefined>((resolve, reject) => {
    signal?.throwIfAborted();
    stop = signal && listen(signal, () => reject(signal.reason));
    timer = setTimeout(resolve as () => void, Math.min(ms, MAX_TIMER_MS));
    work?.(() => clearTimeout(timer)).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    stop?.();
  });
}
