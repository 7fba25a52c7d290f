import { disconnected } from "./call-error.js";
import { listen } from "./deadline.js";
import type { Answer } from "./operation.js";
import { close } from "./transport.js";

/** A body that is read after its call has resolved. */
export interface OpenBody {
  /** The next chunk, or `undefined` at the end. */
  read(): Promise<Uint8Array | undefined>;
  close(): void;
}

/** Takes the body away from its attempt. The call's signal still ends it. */
export function openBody(answer: Answer): OpenBody {
  const { source } = answer;
  const { signal } = answer.options;
  const finish = (): void => {
    stop?.();
    close(source);
  };
  answer.source = undefined;
  const stop = signal && listen(signal, finish);
  return {
    close: finish,
    async read() {
      let chunk: Uint8Array | undefined;
      try {
        chunk = (await source?.read())?.value;
      } catch (cause) {
        signal?.throwIfAborted();
        disconnected(cause);
      } finally {
        if (!chunk) finish();
      }
      signal?.throwIfAborted();
      return chunk;
    },
  };
}
