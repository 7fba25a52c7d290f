import { headerItems } from "../wire/header-values.js";
import { readStream, type BodyBytes } from "./body-bytes.js";
import { Refusal } from "./refusal.js";

/** Each one may cost as much as a whole body. */
const MAX_CODINGS = 2;

/** Takes the codings of `Content-Encoding` off a body. Throws a `Refusal` as soon as the result is past the limit. */
export async function decompressed(
  sent: BodyBytes,
  contentEncoding: string | null | undefined,
  maxBytes: number,
): Promise<BodyBytes> {
  if (!contentEncoding || sent.length === 0) return sent;
  const codings = headerItems(contentEncoding.toLowerCase())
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
  let bytes = sent;
  for (const coding of known.reverse()) {
    const reader = new Blob([bytes])
      .stream()
      .pipeThrough(new DecompressionStream(coding))
      .getReader();
    try {
      const failure = `The body is not in ${coding}, as Content-Encoding says.`;
      bytes = await readStream(reader, maxBytes, failure);
    } finally {
      // A stream that has failed refuses to be cancelled.
      reader.cancel().catch(() => undefined);
    }
  }
  return bytes;
}
