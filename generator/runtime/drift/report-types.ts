// Reports are stored in logs, and `wireproof mend` reads those of every earlier release. So a field may be added
// here, but none may be removed or change its meaning.

/** How one answer departed from the spec. It holds no data of the answer, except a new enum value or tag. */
export interface DriftReport {
  /** The name of the operation's function. */
  readonly operation: string;
  /** The method and the path template, as in `GET /orders/{id}`. They outlast a renaming of the function. */
  readonly route?: string;
  readonly status: number;
  /** The answer's media type, in lower case and without parameters. Absent where it named none. */
  readonly contentType?: string;
  readonly issues: readonly DriftIssue[];
}

/** The JSON type of what came. `"undefined"` is a missing property or an empty body. */
export type Received =
  "undefined" | "null" | "boolean" | "number" | "string" | "array" | "object";

/** One kind of fault at one place. */
export interface DriftIssue {
  /** What was expected, in words for people. */
  readonly message: string;
  /** From the body, or from one item of a stream. A list's index or a map's key is `"*"`. */
  readonly path: readonly string[];
  /** The JSON Schema keyword that failed, or `"status"` or `"contentType"` for one that is not declared. */
  readonly keyword: string;
  /** The keyword's bound, pattern or format. */
  readonly limit?: number | string;
  readonly received: Received;
  /** The new value of an enum, a `const` or a tag, where it looks like a constant. */
  readonly value?: string | number | boolean | null;
  /** The member that was taken of each union along `path`, the outermost first. */
  readonly members?: readonly UnionMember[];
  /** How often the answer had this fault. */
  readonly count: number;
}

/** `depth` is the number of keys of `path` that lead to the union. */
export type UnionMember =
  /** The member that a tag names. The tag is one that the spec lists. */
  | {
      readonly depth: number;
      readonly property: string;
      readonly tag: string | number | boolean;
    }
  /** The nearest member, by its position among those that are not `null`. */
  | { readonly depth: number; readonly index: number };
