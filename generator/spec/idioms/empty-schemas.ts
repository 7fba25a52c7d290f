import { isRecord } from "../../support/json.js";
import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import { conjunctsOf } from "../lower/data-types.js";

/** The keys that constrain nothing by themselves. */
const UNCONSTRAINING = /^(\$ref|allOf|title|description|examples?|x-.*)$/;

/**
 * FastAPI declares JSON with the schema `{}` for every route without a model, whatever the route sends. Such a
 * response promises nothing: it may be empty, text or a file. Nor does one with no schema at all.
 */
export function isEmptySchema(schema: SpecNode, spec: Spec): boolean {
  return conjunctsOf(schema, spec).every(({ value }) =>
    isRecord(value)
      ? Object.keys(value).every((key) => UNCONSTRAINING.test(key))
      : value === true || value === undefined,
  );
}
