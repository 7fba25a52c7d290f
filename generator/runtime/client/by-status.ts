import type { Ranges } from "./call-error.js";
import type { Success } from "./call-types.js";

interface SuccessWith<Status extends number, Data> extends Success<Data> {
  readonly status: Status;
}

/**
 * The successes of an operation, which `status` tells apart. `Others` is the key of `Bodies` that reads an
 * undeclared status. It takes those of failures too, so that comparing `status` with any of them compiles.
 */
export type ByStatus<Bodies, Others extends keyof Bodies> = {
  [Key in keyof Bodies]: SuccessWith<
    Key extends Others
      ? Exclude<Ranges[keyof Ranges], Exclude<keyof Bodies, Others>>
      : Key & number,
    Bodies[Key]
  >;
}[keyof Bodies];
