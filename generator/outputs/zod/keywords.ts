import {
  constrains,
  keywordsIn,
  patternExpression,
  type KeywordValue,
  type TypedSchema,
} from "../../kit/index.js";
import type { Scope } from "./scope.js";

/** Zod's methods that mean just what a keyword does. Its `multipleOf` is not one, since it has a tolerance. */
const METHODS: Readonly<Record<string, string>> = {
  minLength: "min",
  maxLength: "max",
  pattern: "regex",
  minimum: "min",
  maximum: "max",
  exclusiveMinimum: "gt",
  exclusiveMaximum: "lt",
  minItems: "min",
  maxItems: "max",
};

export interface Keywords {
  /** The calls of Zod's own methods. */
  readonly calls: string;
  /** The fields that are left to a guard; `undefined` where there are none. */
  readonly others: object | undefined;
}

/** Divides a schema's keywords between Zod and a guard. Tuples and bigints lack the methods, or take other bounds. */
export function keywordsOf(
  schema: TypedSchema,
  { vocabulary }: Scope,
  hasMethods = true,
): Keywords {
  const argument = (value: KeywordValue): string =>
    value instanceof RegExp
      ? patternExpression(value, vocabulary.module)
      : String(value);
  let calls = "";
  let others: object | undefined;
  for (const [keyword, value] of keywordsIn(schema)) {
    if (!constrains(keyword, value)) continue;
    const method = hasMethods && METHODS[keyword.field];
    if (method) calls += `.${method}(${argument(value)})`;
    else others = { ...others, [keyword.field]: value };
  }
  return { calls, others };
}
