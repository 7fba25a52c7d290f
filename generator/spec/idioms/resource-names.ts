import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import { conjunctsOf } from "../lower/data-types.js";

/** A pattern that opens with a whole segment and a slash that is not optional: `rooms/` or `[^/]+/`. */
const OPENS_WITH_SEGMENT = /^\^?([\w-]+|\[\^\\?\/\]\+)\\?\/(?![?*])/;

/**
 * grpc-gateway declares a resource name, such as `rooms/west`, as one path parameter with the pattern
 * `rooms/[^/]+`. The server routes by those slashes, so they must not be encoded.
 */
export function isResourceName(schema: SpecNode, spec: Spec): boolean {
  return conjunctsOf(schema, spec).some((node) =>
    OPENS_WITH_SEGMENT.test(node.get("pattern").text ?? ""),
  );
}
