import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import { conjunctsOf } from "../lower/data-types.js";

/**
 * grpc-gateway declares a server stream as one JSON object, and sends a line of JSON for each message. Only the
 * words that it writes into the schema's title and the response's description tell it from a plain answer.
 */
export function isGatewayStream(
  schema: SpecNode,
  description: string | undefined,
  spec: Spec,
): boolean {
  return conjunctsOf(schema, spec).some(
    (node) =>
      node.at("/properties/result").exists &&
      (node.get("title").text?.startsWith("Stream result of ") ||
        description?.trimEnd().endsWith("(streaming responses)")),
  );
}
