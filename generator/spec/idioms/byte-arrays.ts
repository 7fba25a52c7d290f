import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import { conjunctsOf, itemOf } from "../lower/data-types.js";

/**
 * springdoc declares a `byte[]` response as a string of the format `byte`, or as a list of those. Outside JSON the
 * server sends the bytes themselves and no Base64, and decoding them as text would destroy them.
 */
export function isByteArray(schema: SpecNode, spec: Spec): boolean {
  return conjunctsOf(itemOf(schema, spec), spec).some(
    (node) =>
      node.get("format").value === "byte" &&
      node.get("type").value !== "integer",
  );
}
