import type { Code } from "../../support/diagnostics/diagnostic.js";
import { quoted } from "../../support/diagnostics/printable.js";

/** Where a value and its members stand in the text. A member of a mapping stands at its key. */
export interface Outline {
  readonly offset: number;
  readonly members?: ReadonlyMap<string, Outline> | undefined;
}

/** A fault in a text, which has no pointer. */
export interface TextFault {
  readonly code: Code;
  readonly message: string;
  readonly mend: string;
  readonly offset?: number | undefined;
}

export interface Parsed {
  /** A tree: no object is in it twice. */
  readonly value: unknown;
  readonly outline: Outline;
  readonly warnings: readonly TextFault[];
}

/** Ends the reading of one document. */
export class Refusal extends Error implements TextFault {
  readonly code: Code;
  readonly mend: string;
  readonly offset: number | undefined;

  constructor(code: Code, message: string, mend: string, offset?: number) {
    super(message);
    this.code = code;
    this.mend = mend;
    this.offset = offset;
  }
}

export function duplicateKey(key: string, offset: number): TextFault {
  return {
    code: "duplicate-key",
    message: `The key ${quoted(key)} is given twice, and only this last value is read.`,
    mend: "Remove or rename one of them.",
    offset,
  };
}

/** Sets a member, where assigning to `__proto__` would set the prototype instead. */
export function setMember(holder: object, key: string, value: unknown): void {
  if (key === "__proto__") {
    Object.defineProperty(holder, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  } else {
    (holder as Record<string, unknown>)[key] = value;
  }
}
