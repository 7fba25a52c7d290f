import { append } from "../../support/collections.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import { byText, isHttpToken } from "../../support/words.js";
import type { Context } from "./context.js";
import { METHODS } from "./fields.js";
import {
  membersOf,
  readObject,
  textsOf,
  type OpenApiObject,
} from "./objects.js";

/** An operation before it is lowered, with what `include` and `exclude` select it by. */
export interface Endpoint {
  /** The member of `paths`, `webhooks` or a callback that leads to it. */
  readonly item: SpecNode;
  readonly pathItem: OpenApiObject;
  readonly method: string;
  readonly operation: OpenApiObject;
  /** Absent too where it is shared. */
  readonly id: string | undefined;
  readonly tags: readonly string[];
  readonly chosenAs?: string | undefined;
  readonly isListed?: boolean;
}

function additionalMethods(
  pathItem: OpenApiObject,
  context: Context,
): SpecNode[] {
  return membersOf(pathItem.get("additionalOperations"), context).filter(
    (node) => {
      const { key } = node;
      const repeats =
        METHODS.includes(key.toLowerCase()) &&
        pathItem.get(key.toLowerCase()).exists;
      if (isHttpToken(key) && !repeats) return true;
      context.report({
        code: "invalid-structure",
        at: node,
        message: `${quoted(key)} ${repeats ? "is already an operation of this path" : "is not an HTTP method"}.`,
        mend: "Name the method as it is sent, such as COPY, and only once.",
      });
      return false;
    },
  );
}

/** The operations of a mapping of path items, sorted by key and method. */
export function endpointsOf(items: SpecNode, context: Context): Endpoint[] {
  const hasExtensions = items.key !== "webhooks";
  return membersOf(items, context).flatMap((item) => {
    if (hasExtensions && item.key.startsWith("x-")) return [];
    const pathItem = readObject(item, "path item", context);
    if (!pathItem) return [];
    const methods = [
      ...METHODS.map((key) => [key.toUpperCase(), pathItem.get(key)] as const),
      ...additionalMethods(pathItem, context).map(
        (node) => [node.key, node] as const,
      ),
    ];
    return methods
      .filter(([, node]) => node.exists)
      .sort(([a], [b]) => byText(a, b))
      .flatMap(([method, node]) => {
        const operation = readObject(node, "operation", context);
        if (!operation) return [];
        const id = operation.get("operationId").text || undefined;
        const tags = textsOf(operation.get("tags"), context);
        return { item, pathItem, method, operation, id, tags };
      });
  });
}

/** An id that operations share names none of them, or a function could be named after one and call another. */
export function withoutSharedIds(
  endpoints: readonly Endpoint[],
  { report }: Context,
): Endpoint[] {
  const sharers = new Map<string, Endpoint[]>();
  for (const endpoint of endpoints) {
    if (endpoint.id !== undefined) append(sharers, endpoint.id, endpoint);
  }
  for (const [id, [first, ...others]] of sharers) {
    for (const { operation } of others) {
      report({
        code: "duplicate-operation-id",
        at: operation.get("operationId"),
        message: `The operation id ${quoted(id)} is also that of ${first!.method} ${first!.item.key}, so each is named from its method and path.`,
        mend: "Give each operation an id of its own, which becomes its function's name.",
      });
    }
  }
  return endpoints.map((endpoint) =>
    endpoint.id !== undefined && sharers.get(endpoint.id)!.length > 1
      ? { ...endpoint, id: undefined }
      : endpoint,
  );
}
