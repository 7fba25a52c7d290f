import type { Finding } from "./findings.js";
import type { Check, Key } from "./walk.js";

/** How the keys of a value differ between the wire and the program. Neither way changes what it is given. */
export interface Renaming {
  toProgram(sent: unknown): unknown;
  toWire(value: unknown): unknown;
  /** For a property of the value itself. */
  programKey(wireKey: string): string;
  /** The wire's keys for a path into a program's value. */
  wirePath(value: unknown, path: readonly Key[]): Key[];
  wireFinding(finding: Finding): Finding;
}

/** The check of a value that crosses the wire. A plain check is the codec of a value that JSON holds as it is. */
export interface Codec extends Check {
  readonly names?: Renaming;
  /** The value as it is sent. */
  readonly encode?: (value: unknown) => unknown;
}

export function encodedBy(codec: Codec | undefined, value: unknown): unknown {
  return codec?.encode ? codec.encode(value) : value;
}

/** A value that was read, under the program's names. */
export function renamedBy({ names }: Codec, sent: unknown): unknown {
  return names ? names.toProgram(sent) : sent;
}

/** Parses JSON that holds no scalar to decode. */
export function parseRenamed(text: string, codec: Codec): unknown {
  return renamedBy(codec, JSON.parse(text));
}

/** A finding under the wire's names. */
export function onWire({ names }: Codec, finding: Finding): Finding {
  return names?.wireFinding(finding) ?? finding;
}
