import type { Location } from "./location.js";
import type { CODES } from "./codes.js";

export type Severity = "error" | "warning";

export type Code = keyof typeof CODES;

/** A fault as the stage that met it describes it. */
export interface Fault {
  readonly code: Code;
  readonly at: Location;
  /** The cause, as a sentence. */
  readonly message: string;
  /** What to do about it, as a sentence. */
  readonly mend: string;
  /** Makes an error of a warning's code, where going on would lose something that the output needs. */
  readonly isError?: boolean;
  /** Merges all faults of this code and message into one, with a count. Use it for a fault that repeats throughout a spec. */
  readonly oncePerKind?: boolean;
}

/** Notes a fault. The stage then goes on, so that one run finds them all. */
export type Report = (fault: Fault) => void;

/** A fault in a spec, at its place in the file that the author wrote. */
export interface Diagnostic {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly mend: string;
  /** The path from the working directory, or a URL. */
  readonly file: string;
  /** From 1. Absent where the file could not be read. */
  readonly line?: number;
  readonly column?: number;
  readonly pointer?: string;
  /** The lines around the place. */
  readonly frame?: string;
}
