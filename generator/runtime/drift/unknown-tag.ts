/**
 * The tag of a union's member that the spec does not list. At run time it is the string that came, and `String(tag)`
 * gives that. It is an ambient enum, since any `string` type would keep the known tags from narrowing the union.
 */
export declare enum UnknownTag {
  Unlisted = "(a tag that the spec does not list)",
}

/** As `UnknownTag`, where the tags are numbers. `Number(tag)` gives the one that came. */
export declare enum UnknownNumericTag {
  Unlisted = 5e-324,
}
