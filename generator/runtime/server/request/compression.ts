import { headerItems } from "../../wire/header-values.js";
import {
  limitedChunks,
  startingWith,
  readAll,
  type BodyBytes,
  type NextChunk,
} from "./body-bytes.js";
import { Refusal } from "../refusal.js";

/** Each one may cost as much as a whole body. */
const MAX_CODINGS = 2;

function withoutCoding(
  next: NextChunk,
  coding: "gzip" | "deflate",
  maxBytes: number,
): NextChunk {
  const { readable, writable } = new DecompressionStream(coding);
  const writer = writable.getWriter();
  let sourceFault: unknown;
  // Not `pipeTo`, which in Node reads thousands of chunks ahead.
  async function feed(): Promise<void> {
    for (let chunk; (chunk = await next());)
      await writer.write(chunk as BodyBytes);
    await writer.close();
  }
  feed().catch((error: unknown) => {
    if (error instanceof Refusal) sourceFault = error;
    // A stream that has failed refuses to be aborted.
    writer.abort(error).catch(() => undefined);
  });
  const failure = `The body is not in ${coding}, as Content-Encoding says.`;
  const nextDecoded = limitedChunks(readable, maxBytes, failure);
  return () =>
    nextDecoded().catch((error: unknown) => {
      throw sourceFault ?? error;
    });
}

/** Takes the codings of `Content-Encoding` off a body, as it is read. The limit holds for the result too. */
export function decompressedChunks(
  sent: NextChunk,
  contentEncoding: string | undefined,
  maxBytes: number,
): NextChunk {
  const codings = headerItems(contentEncoding?.toLowerCase() ?? "")
    .filter((coding) => coding !== "" && coding !== "identity")
    .map((coding) => (coding === "x-gzip" ? "gzip" : coding));
  const known = codings.filter(
    (coding) => coding === "gzip" || coding === "deflate",
  );
  if (known.length < codings.length || known.length > MAX_CODINGS) {
    throw new Refusal(415, "Content-Encoding may only be gzip or deflate.", {
      headers: { "accept-encoding": "gzip, deflate" },
    });
  }
  return known.reduceRight(
    (next, coding) => withoutCoding(next, coding, maxBytes),
    sent,
  );
}

/** The same for a whole body. Throws a `Refusal` as soon as the result is past the limit. */
export async function decompressed(
  sent: BodyBytes,
  contentEncoding: string | null | undefined,
  maxBytes: number,
): Promise<BodyBytes> {
  if (!contentEncoding || sent.length === 0) return sent;
  return readAll(
    decompressedChunks(startingWith(sent), contentEncoding, maxBytes),
  );
}
