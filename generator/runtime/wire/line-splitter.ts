import { decodedText } from "./charset.js";
import { isGarbled } from "./garbled.js";

const LF = 10;
const CR = 13;

export function concat(
  chunks: readonly Uint8Array[],
  size: number,
): Uint8Array {
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Cuts text into lines at LF, CR or CRLF, wherever the chunks happen to end. */
export class LineSplitter {
  /** The size in bytes of the line that was given last. */
  lineSize = 0;
  /** The size in bytes of the line that has not ended yet. */
  pendingSize = 0;
  /** Whether any line so far had bytes that are no text. */
  isGarbled = false;
  private pending: Uint8Array[] = [];
  private afterCr = false;
  private isFirst = true;
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private readonly contentType: string;

  /** A line that is not UTF-8 is read in the charset that `contentType` names. */
  constructor(contentType: string) {
    this.contentType = contentType;
  }

  *push(chunk: Uint8Array): Generator<string, void> {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      const endsCrLf = this.afterCr && byte === LF;
      this.afterCr = byte === CR;
      if (byte !== LF && byte !== CR) continue;
      if (!endsCrLf) yield this.end(chunk.subarray(start, index));
      start = index + 1;
    }
    if (start === chunk.length) return;
    this.pending.push(chunk.subarray(start));
    this.pendingSize += chunk.length - start;
  }

  private textOf(bytes: Uint8Array): string {
    const text = this.decoder.decode(bytes);
    if (!isGarbled(text, bytes)) return text;
    const named = decodedText(bytes, this.contentType);
    this.isGarbled ||= named.isGarbled;
    return named.text;
  }

  /** Ends the current line. */
  end(last: Uint8Array = new Uint8Array()): string {
    this.lineSize = this.pendingSize + last.length;
    const bytes = this.pendingSize
      ? concat([...this.pending, last], this.lineSize)
      : last;
    const line = this.textOf(bytes);
    const hasBom = this.isFirst && line.startsWith("\ufeff");
    this.pending = [];
    this.pendingSize = 0;
    this.isFirst = false;
    return hasBom ? line.slice(1) : line;
  }
}
