import { concat } from "../../wire/line-splitter.js";
import type { BodyBytes, NextChunk } from "../request/body-bytes.js";
import { MAX_PART_HEAD_BYTES, searchText } from "../request/multipart.js";

/** So many bytes are held back, since they may begin a delimiter. */
const DELIMITER_ROOM = 1024;

/** Cuts a multipart body into parts as it comes. */
export class MultipartReader {
  private readonly next: NextChunk;
  private readonly delimiter: RegExp;
  private readonly malformed: () => Error;
  private bytes: Uint8Array = Uint8Array.of(13, 10);
  /** The same bytes, to be searched. The body is given a line break, so that every delimiter follows one. */
  private text = "\r\n";
  private hasEnded = false;
  /** The delimiter that has been reached and not yet passed. */
  private reached: RegExpExecArray | undefined;

  constructor(next: NextChunk, delimiter: string, malformed: () => Error) {
    this.next = next;
    this.delimiter = new RegExp(`\r\n${delimiter}`);
    this.malformed = malformed;
  }

  /** Skips what is left of this part, and gives the headers of the next; `undefined` after the last. */
  async nextHead(): Promise<BodyBytes | undefined> {
    while (await this.nextContent());
    const [line, isLast] = this.reached!;
    if (isLast) return undefined;
    this.reached = undefined;
    this.take(line.length);
    while (
      this.text.length < MAX_PART_HEAD_BYTES + DELIMITER_ROOM &&
      !this.text.includes("\r\n\r\n") &&
      !this.hasEnded
    )
      await this.fill();
    const size = this.text.indexOf("\r\n\r\n");
    if (size < 0 || size > MAX_PART_HEAD_BYTES) throw this.malformed();
    const head = this.take(size + 2).slice(0, size);
    // Where a part has no content, the delimiter's line break may serve as the empty line.
    while (this.text.length < DELIMITER_ROOM && !this.hasEnded)
      await this.fill();
    if (this.find()?.index !== 0) this.take(2);
    return head;
  }

  /** The next bytes of this part; `undefined` at its end. */
  async nextContent(): Promise<Uint8Array | undefined> {
    while (!this.reached) {
      const match = this.find();
      if (match?.index === 0) this.reached = match;
      else if (match) return this.take(match.index);
      else if (this.hasEnded) throw this.malformed();
      else if (this.text.length > DELIMITER_ROOM)
        return this.take(this.text.length - DELIMITER_ROOM);
      else await this.fill();
    }
    return undefined;
  }

  private find(): RegExpExecArray | undefined {
    const match = this.delimiter.exec(this.text);
    // The end of what has come so far may not be the end of the line.
    return match && (this.hasEnded || match[0].endsWith("\n"))
      ? match
      : undefined;
  }

  private async fill(): Promise<void> {
    const chunk = await this.next();
    this.hasEnded = !chunk;
    if (!chunk) return;
    this.bytes = concat([this.bytes, chunk], this.bytes.length + chunk.length);
    this.text += searchText(chunk);
  }

  private take(size: number): Uint8Array {
    const taken = this.bytes.subarray(0, size);
    this.bytes = this.bytes.subarray(size);
    this.text = this.text.slice(size);
    return taken;
  }
}
