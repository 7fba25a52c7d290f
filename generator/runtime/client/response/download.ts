import type { Call, Client, Input, Success } from "../call-types.js";
import { httpDate } from "../../wire/headers.js";
import { perform, toCall } from "../call.js";
import { fileNameIn } from "../../wire/file-name.js";
import { headerParameters } from "../../wire/header-values.js";
import { openBody } from "./open-body.js";
import type { Answer, Handover, Operation } from "../operation.js";
import { readChunks } from "./response.js";

type Streamed<Data> = Data extends Blob ? ReadableStream<Uint8Array> : Data;

type StreamedSuccess<Ok> = {
  [Key in keyof Ok]: Key extends "data" ? Streamed<Ok[Key]> : Ok[Key];
};

/** A call that may give bytes. They are a `File` where the server names them. */
export interface Download<
  Data,
  Failure,
  DeclaredHeaders = object,
  Ok = Success<Data>,
> extends Call<Data, Failure, DeclaredHeaders, Ok> {
  /** Gives the bytes as they arrive, instead of a `Blob`. Read the stream to its end, or cancel it. */
  stream(): Call<Streamed<Data>, Failure, DeclaredHeaders, StreamedSuccess<Ok>>;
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
    const { handover, endDeadline } = answer.request;
    endDeadline();
    if (handover.isStreamed) return streamOf(answer);
  }
  const chunks = await readChunks(answer, answer.ok ? Infinity : undefined);
  const type = answer.headers.get("content-type") ?? "";
  const disposition = answer.headers.get("content-disposition") ?? "";
  const name = answer.ok && fileNameIn(headerParameters(disposition));
  if (!name) return new Blob(chunks as never[], { type });
  const modified = httpDate(answer.headers.get("last-modified") ?? "");
  const lastModified = Number.isNaN(modified) ? Date.now() : modified;
  return new File(chunks as never[], name, { type, lastModified });
}

export function download<Data, Failure, DeclaredHeaders, Ok>(
  client: Client,
  options: Input | undefined,
  operation: Operation,
): Download<Data, Failure, DeclaredHeaders, Ok> {
  const handover: Handover = {};
  const success = perform(client, options, operation, handover);
  const whole = toCall<Data, Failure, DeclaredHeaders, Ok>(success, handover);
  const stream: Download<Data, Failure, DeclaredHeaders, Ok>["stream"] = () => {
    handover.isStreamed = true;
    // The caller hears of a failure through the call that is returned here.
    whole.catch(() => {});
    return toCall(
      success.then((outcome) =>
        outcome.data instanceof Blob
          ? { ...outcome, data: outcome.data.stream() }
          : outcome,
      ),
      handover,
    );
  };
  return Object.assign(whole, { stream });
}
