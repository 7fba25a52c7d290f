import type { ByteSource } from "../operation.js";

function ignore(): void {}

function webStreamSource(stream: ReadableStream<Uint8Array>): ByteSource {
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  return {
    async read() {
      reader ??= stream.getReader();
      return (await reader.read()).value;
    },
    close: () => void (reader ?? stream).cancel().catch(ignore),
  };
}

/** Closes an async iterable, and the iterator over it if there is one. */
export function closeIterable(
  iterable: AsyncIterable<unknown>,
  iterator: AsyncIterator<unknown> = iterable[Symbol.asyncIterator](),
): void {
  // The iterator of a Node stream would first wait for the chunk that was asked for.
  (iterable as { destroy?(): void }).destroy?.();
  Promise.resolve(iterator.return?.()).catch(ignore);
}

function iterableSource(iterable: AsyncIterable<Uint8Array>): ByteSource {
  let iterator: AsyncIterator<Uint8Array> | undefined;
  return {
    async read() {
      iterator ??= iterable[Symbol.asyncIterator]();
      const { done, value } = await iterator.next();
      return done ? undefined : value;
    },
    close: () => closeIterable(iterable, iterator),
  };
}

/** Reads a web stream, or an async iterable such as a stream of Node. Anything else gives `undefined`. */
export function streamSource(stream: unknown): ByteSource | undefined {
  if (typeof stream !== "object" || stream === null) return undefined;
  if ("getReader" in stream) {
    return webStreamSource(stream as ReadableStream<Uint8Array>);
  }
  return Symbol.asyncIterator in stream
    ? iterableSource(stream as AsyncIterable<Uint8Array>)
    : undefined;
}

async function wholeBody(response: Response): Promise<Uint8Array> {
  try {
    return new Uint8Array(await response.arrayBuffer());
  } catch {
    // Some polyfills can give a body only as text.
    return new TextEncoder().encode(await response.text());
  }
}

/** A response without a stream, as in React Native, gives its body as one chunk. */
export function bodySource(response: Response): ByteSource {
  let isRead = false;
  return (
    streamSource(response.body) ?? {
      async read() {
        if (isRead) return undefined;
        isRead = true;
        return wholeBody(response);
      },
      close: ignore,
    }
  );
}
