import { isRecord } from "../../model/json.js";
import type { SpecNode } from "../load/node.js";

const ANNOTATION = /^(title|description|examples?|x-.*)$/;

/**
 * FastAPI declares JSON with the schema `{}` for every route without a model, whatever the route sends. Such a
 * response promises nothing: it may be empty, text or a file.
 */
export function isEmptySchema({ value }: SpecNode): boolean {
  return (
    isRecord(value) && Object.keys(value).every((key) => ANNOTATION.test(key))
  );
}
