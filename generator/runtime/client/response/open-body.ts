import { networkError } from "./answer.js";
import { release } from "../transport/exchange.js";
import type { Answer, ByteSource } from "../operation.js";
import { onAbort, throwIfAborted } from "../transport/timers.js";

/** A body that is read after its call has resolved. The call's signal still ends it. */
export function openBody(
  answer: Answer,
  { signal } = answer.request.options,
): ByteSource {
  const stopListening = onAbort(signal, close);
  answer.staysOpen = true;

  function close(): void {
    stopListening();
    release(answer.request);
  }

  async function read(): Promise<Uint8Array | undefined> {
    const chunk = await answer.body.read().catch((cause) => {
      close();
      throwIfAborted(signal);
      throw networkError(answer.request, cause);
    });
    if (!chunk) close();
    throwIfAborted(signal);
    return chunk;
  }

  return { read, close };
}
