/** About 25 days, the most that fits in 31 bits. A longer timer would fire at once. */
const MAX_TIMER_MS = 0x7fffffff;

export interface Timer {
  /** Never settles once the timer is cancelled. */
  readonly elapsed: Promise<void>;
  readonly cancel: () => void;
}

export function startTimer(ms: number): Timer {
  let id: ReturnType<typeof setTimeout>;
  const elapsed = new Promise<void>((resolve) => {
    id = setTimeout(resolve, Math.min(ms, MAX_TIMER_MS));
  });
  return { elapsed, cancel: () => clearTimeout(id) };
}

/** The signals of React Native lack the method of this name. */
export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw signal.reason;
}

const listenersOf = new WeakMap<AbortSignal, Set<() => void>>();

function notifyListeners(this: AbortSignal): void {
  for (const listener of listenersOf.get(this)!) listener();
}

/**
 * Listens for an abort, and gives the function that stops listening.
 * All calls share one event listener on a signal, since Node warns of more than ten.
 */
export function onAbort(
  signal: AbortSignal | undefined,
  listener: () => void,
): () => void {
  if (!signal) return () => {};
  const listeners = listenersOf.get(signal) ?? new Set();
  listenersOf.set(signal, listeners.add(listener));
  signal.addEventListener("abort", notifyListeners);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) {
      signal.removeEventListener("abort", notifyListeners);
    }
  };
}

/** Waits for `work`, but rejects as soon as the signal aborts. It does not rely on `work` to stop. */
export function unlessAborted<Value>(
  work: Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  if (!signal) return work;
  let stopListening: () => void;
  return new Promise<Value>((resolve, reject) => {
    stopListening = onAbort(signal, () => reject(signal.reason));
    work.then(resolve, reject);
    throwIfAborted(signal);
  }).finally(() => stopListening());
}

export async function sleep(
  ms: number,
  signal: AbortSignal | undefined,
): Promise<void> {
  const timer = startTimer(ms);
  await unlessAborted(timer.elapsed, signal).finally(timer.cancel);
}
