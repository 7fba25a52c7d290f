import type { Definitions, Facts, Schema } from "../../kit/index.js";
import type { Vocabulary } from "./vocabulary.js";

/** What the printers of each kind of schema work with, within one definition. */
export interface Scope {
  readonly z: string;
  readonly definitions: Definitions;
  readonly facts: Facts;
  readonly vocabulary: Vocabulary;
  /** The expression for a schema of the same value. */
  print(schema: Schema): string;
  /** The expression for the schema of a property or an item, which may lead back to this definition. */
  member(schema: Schema): string;
  /** The call of a method that adds a schema's guard as a refinement. */
  rule(schema: Schema): string;
  /** The expression for a schema that is left to its guard. */
  guarded(schema: Schema): string;
}
