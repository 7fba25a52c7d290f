import type { Code } from "../../support/diagnostics/diagnostic.js";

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
  /** The keys that lead to a member, where the fault loses a value of it that the output needs. */
  readonly lost?: readonly string[] | undefined;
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
