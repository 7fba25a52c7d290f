import type ts from "typescript";
import type { Exports } from "../client/exports.js";
import type { Labels } from "../client/labels.js";
import type { Touches } from "../touches.js";
import type { Origins } from "./origins.js";
import type { Types } from "./types.js";
import type { Values } from "./values.js";

/** What is known of the user's code, whichever API is in question. */
export interface Code {
  readonly checker: ts.TypeChecker;
  readonly types: Types;
  readonly origins: Origins;
  readonly values: Values;
}

/** That, and what is known of one API. */
export interface Scope extends Code {
  readonly exports: Exports;
  readonly labels: Labels;
  readonly touches: Touches;
}
