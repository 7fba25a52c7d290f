/** A place in a spec. Line and column are worked out from it only when there is something to report. */
export interface Location {
  /** The URL of the document. */
  readonly url: string;
  /** A JSON pointer into it. */
  readonly pointer: string;
}
