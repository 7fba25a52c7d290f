export type Items<Item = unknown> = AsyncIterable<Item> | Iterable<Item>;

export function isItems(value: unknown): value is Items {
  return (
    typeof value === "object" &&
    value !== null &&
    (Symbol.asyncIterator in value || Symbol.iterator in value)
  );
}

interface StreamOptions {
  /** What follows the last item. */
  readonly end?: string | undefined;
  /** Aborts when the caller leaves. */
  readonly signal: AbortSignal;
  /** Is told why a stream broke off, or why its source could not be closed. */
  readonly onError?: (error: unknown) => void;
  /** Text that readers skip, which is sent while no item comes. */
  readonly keepAlive?: string | undefined;
}

/** Hosts and proxies cut a connection that is idle, Bun after as little as 8 seconds. */
const KEEP_ALIVE_MS = 5000;

/** A body that takes an item only when the caller is ready for one, and closes its source when the caller leaves. */
export function itemStream(
  items: Items,
  write: (item: unknown) => string,
  { end, signal, onError, keepAlive }: StreamOptions,
): ReadableStream<Uint8Array> {
  const iterator =
    Symbol.asyncIterator in items
      ? items[Symbol.asyncIterator]()
      : items[Symbol.iterator]();
  const encoder = new TextEncoder();
  let isClosed = false;
  let timer: ReturnType<typeof setInterval> | undefined;

  /** It is not awaited, since a generator closes only once what it is waiting for has come. */
  async function close(): Promise<void> {
    if (isClosed) return;
    isClosed = true;
    clearInterval(timer);
    signal.removeEventListener("abort", close);
    try {
      await iterator.return?.();
    } catch (error) {
      onError?.(error);
    }
  }

  if (signal.aborted) void close();
  else signal.addEventListener("abort", close);

  async function pull(
    controller: ReadableStreamDefaultController<Uint8Array>,
  ): Promise<void> {
    try {
      signal.throwIfAborted();
      if (keepAlive) {
        timer = setInterval(() => {
          if (controller.desiredSize === 0)
            controller.enqueue(encoder.encode(keepAlive));
        }, KEEP_ALIVE_MS);
      }
      const next = await iterator.next();
      clearInterval(timer);
      signal.throwIfAborted();
      if (isClosed) return;
      if (!next.done)
        return controller.enqueue(encoder.encode(write(next.value)));
      if (end) controller.enqueue(encoder.encode(end));
      controller.close();
    } catch (error) {
      if (!signal.aborted) onError?.(error);
      // The status is sent already. Only a broken body can tell the caller that the stream is not whole.
      controller.error(
        signal.aborted ? signal.reason : new Error("The stream broke off."),
      );
    }
    void close();
  }

  return new ReadableStream(
    { pull, cancel: () => void close() },
    { highWaterMark: 0 },
  );
}
