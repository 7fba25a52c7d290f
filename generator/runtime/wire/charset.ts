// The text of a body. `contentType` is its header as it was sent.
import { isGarbled } from "./garbled.js";
import { charsetIn } from "./header-values.js";

export interface Decoded {
  readonly text: string;
  /** Whether some bytes were no text, so that U+FFFD stands for them. */
  readonly isGarbled: boolean;
}

export function decoderOf(
  contentType: string,
): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(charsetIn(contentType));
  } catch {
    // An unknown label is read as UTF-8, as `fetch` reads every text.
    return new TextDecoder();
  }
}

/** Reads a text in the charset that it names. */
export function decodedText(bytes: Uint8Array, contentType: string): Decoded {
  const decoder = decoderOf(contentType);
  // Some versions of Node read windows-1252 rightly only as a stream.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  return { text, isGarbled: isGarbled(text, bytes, decoder.encoding) };
}

/** JSON and forms are UTF-8 by their standards, and often so whatever their label says. It counts only for other bytes. */
export function decodedData(bytes: Uint8Array, contentType: string): Decoded {
  const text = new TextDecoder().decode(bytes);
  return isGarbled(text, bytes)
    ? decodedText(bytes, contentType)
    : { text, isGarbled: false };
}
