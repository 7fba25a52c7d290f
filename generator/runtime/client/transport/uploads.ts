// Bodies that may be too large to hold in memory.
import { refuse } from "../call-error.js";
import type { Attempt, ByteSource, Draft, Hop, Reply } from "../operation.js";
import { isIdempotent } from "./retry.js";
import { startTimer, throwIfAborted } from "./timers.js";
import { askedRedirect } from "./transport.js";

/** A `Blob` of up to 32 MiB may be kept in memory for a redirect. */
const MAX_KEPT_BLOB_BYTES = 33_554_432;

/** A stream that ends within 1 MiB and 50 ms is sent whole, which every `fetch` can do. */
const SHORT_STREAM = { bytes: 1_048_576, ms: 50 };

/** Other runtimes claim a version of Node, but have no undici behind their `fetch`. */
function hasNodeFetch(): boolean {
  type Host = { process?: { versions?: { undici?: string } } };
  return (globalThis as Host).process?.versions?.undici !== undefined;
}

function isRedirectFailure(error: unknown): boolean {
  type Failure = { cause?: { message?: unknown } } | undefined;
  return (error as Failure)?.cause?.message === "unexpected redirect";
}

/**
 * The `fetch` of Node keeps all that it has sent, for a redirect, unless it is told that a redirect is an error.
 * That error does not say where the redirect leads. A caller who sets `redirect` in `init` has chosen otherwise.
 */
async function sendUnkept(
  send: Draft["send"],
  hop: Hop,
  attempt: Attempt,
): Promise<Reply> {
  if (!hasNodeFetch() || askedRedirect(attempt)) return send(hop, attempt);
  try {
    const init = { redirect: "error", window: null } as const;
    return await send({ ...hop, init }, attempt);
  } catch (error) {
    if (!isRedirectFailure(error)) throw error;
    if (isIdempotent(attempt) && !attempt.closeStream)
      return send(hop, attempt);
    const message =
      'The server answered a large upload with a redirect, and may have accepted it. To follow it, set init: { redirect: "follow" }, which keeps the upload in memory';
    throw Object.assign(new Error(message), { code: "UPLOAD_REDIRECTED" });
  }
}

/** Gives the `Blob` as a request's body, and keeps memory flat if it is large. */
export function uploadBlob(request: Draft, blob: Blob): Blob {
  if (blob.size <= MAX_KEPT_BLOB_BYTES) return blob;
  const { send } = request;
  request.send = (hop, attempt) =>
    hop.body === undefined
      ? send(hop, attempt)
      : sendUnkept(send, hop, attempt);
  return blob;
}

/** Firefox would send a stream as the text `[object ReadableStream]`, and Safari throws. */
function canSendStreams(url: URL): boolean {
  try {
    const init = { method: "POST", body: new ReadableStream(), duplex: "half" };
    const isSentAsText = new Request(url, init as RequestInit).headers.has(
      "content-type",
    );
    return !isSentAsText;
  } catch {
    return false;
  }
}

/** A source whose first chunks can be read before it is known how they will be sent. */
class Upload {
  private readonly source: ByteSource;
  private readonly ahead: Uint8Array[] = [];
  private reading: Promise<Uint8Array | undefined> | undefined;
  private isClosed = false;

  constructor(source: ByteSource) {
    this.source = source;
  }

  close(): void {
    this.isClosed = true;
    this.source.close();
  }

  /** A source that was cut short must not pass for a complete one. */
  private async read(): Promise<Uint8Array | undefined> {
    const chunk: unknown = this.isClosed ? undefined : await this.source.read();
    if (this.isClosed) throw new Error("The call ended before its upload did");
    return typeof chunk === "string"
      ? new TextEncoder().encode(chunk)
      : (chunk as Uint8Array | undefined);
  }

  /** All of the source, if it ends within the limits. */
  async whole(limits: typeof SHORT_STREAM): Promise<Blob | undefined> {
    const timer = startTimer(limits.ms);
    const late = timer.elapsed.then(() => "late" as const);
    try {
      for (let size = 0; size <= limits.bytes;) {
        this.reading = this.read();
        const chunk = await Promise.race([this.reading, late]);
        if (chunk === "late") break;
        this.reading = undefined;
        if (!chunk) return new Blob(this.ahead as never[]);
        this.ahead.push(chunk);
        size += chunk.length;
      }
      return undefined;
    } finally {
      timer.cancel();
    }
  }

  /** What was read ahead, and then the rest as `fetch` asks for it. */
  stream(): ReadableStream<Uint8Array> {
    const stream = new ReadableStream<Uint8Array>({
      start: (controller) => {
        for (const chunk of this.ahead.splice(0)) controller.enqueue(chunk);
        // The failure of this read is heard of in `pull`, if `fetch` gets that far.
        this.reading?.catch(() => {});
      },
      pull: async (controller) => {
        const chunk = await (this.reading ?? this.read());
        this.reading = undefined;
        if (chunk) controller.enqueue(chunk);
        else controller.close();
      },
      cancel: () => this.close(),
    });
    // A `fetch` that does not know web streams, such as node-fetch, would send this text.
    stream.toString = () =>
      refuse("a Blob: this fetch cannot send a stream", "body");
    return stream;
  }
}

/** Sends a source as a request's body, once, and closes it however the call ends. Gives a stand-in for the body. */
export function uploadStream(request: Draft, source: ByteSource): Blob {
  const upload = new Upload(source);
  const { send } = request;
  request.closeStream = () => upload.close();
  request.send = async (hop, attempt) => {
    if (hop.body === undefined) return send(hop, attempt);
    const limits = canSendStreams(hop.url)
      ? SHORT_STREAM
      : { bytes: Infinity, ms: Infinity };
    const whole = await upload.whole(limits);
    throwIfAborted(attempt.signal);
    return whole
      ? send({ ...hop, body: whole }, attempt)
      : sendUnkept(send, { ...hop, body: upload.stream() }, attempt);
  };
  return new Blob([]);
}
