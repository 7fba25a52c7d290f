import type { Issue } from "../../checks/issues.js";
import type { NextChunk } from "../request/body-bytes.js";
import type { RequestContent } from "../endpoint.js";
import type { Refusal } from "../refusal.js";
import type { Strictness } from "../request/strictness.js";

/** A body that is still arriving, with the rules for it. */
export interface Upload {
  readonly next: NextChunk;
  /** The header as it was sent. */
  readonly contentType: string;
  readonly content: RequestContent;
  readonly strictness: Strictness;
  /** The most that may be held in memory at once. */
  readonly maxHeldBytes: number;
  /** The refusal for issues whose paths lead from the body. */
  breach(issues: readonly Issue[]): Refusal;
  /** Notes why reading has failed, and throws it. */
  fail(error: unknown): never;
}
