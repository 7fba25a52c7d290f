import type { Call, Client, Input } from "./call-types.js";
import { perform, toCall } from "./call.js";
import { openBody } from "./open-body.js";
import type { Answer, Operation } from "./operation.js";
import { readChunks } from "./response.js";

type Streamed<Data> = Data extends Blob ? ReadableStream<Uint8Array> : Data;

/** A call that may give bytes. */
export interface Download<Data, Failure> extends Call<Data, Failure> {
  /** Gives the bytes as they arrive, instead of a `Blob`. Read the stream to its end, or cancel it. */
  stream(): Call<Streamed<Data>, Failure>;
}

interface DownloadInput extends Input {
  streamed?: boolean;
}

function streamOf(answer: Answer): ReadableStream<Uint8Array> {
  const body = openBody(answer);
  let cancelled = false;
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      const chunk = await body.read();
      if (chunk) controller.enqueue(chunk);
      else if (!cancelled) controller.close();
    },
    cancel() {
      cancelled = true;
      body.close();
    },
  });
}

/** A download may be as long and as large as it likes. A failure may not. */
export async function bytes(answer: Answer): Promise<unknown> {
  if (answer.ok) {
    const { options, endDeadline } = answer.request;
    endDeadline();
    if ((options as DownloadInput).streamed) return streamOf(answer);
  }
  const chunks = await readChunks(answer, answer.ok ? Infinity : undefined);
  const type = answer.headers.get("content-type") ?? "";
  return new Blob(chunks as never[], { type });
}

export function download<Data, Failure>(
  client: Client,
  options: Input | undefined,
  operation: Operation,
): Download<Data, Failure> {
  const input: DownloadInput = { ...options };
  const success = perform(client, input, operation);
  const whole = toCall<Data, Failure>(success, operation);
  const stream = (): Call<Streamed<Data>, Failure> => {
    input.streamed = true;
    // The caller hears of a failure through the call that is returned here.
    whole.catch(() => {});
    return toCall(
      success.then((outcome) =>
        outcome.data instanceof Blob
          ? { ...outcome, data: outcome.data.stream() }
          : outcome,
      ),
      operation,
    );
  };
  return Object.assign(whole, { stream });
}
