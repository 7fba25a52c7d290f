// The names that a spec gives for its vendor's own SDKs, made with Fern or Speakeasy.
// Only `names: "short"` uses them, so one of another form is passed over without a warning.
import type { SdkName } from "../../model/api.js";
import type { SpecNode } from "../load/node.js";
import type { Endpoint } from "./endpoints.js";

const OVERRIDE = "x-speakeasy-name-override";

/** A group is a name, a dotted name or a list of names. */
function groupOf(node: SpecNode): string | undefined {
  const names = node.items().flatMap(({ text }) => text ?? []);
  return names.length > 0 ? names.join(" ") : node.text;
}

function matches(pattern: string | undefined, id: string): boolean {
  try {
    return pattern !== undefined && new RegExp(pattern).test(id);
  } catch {
    // Speakeasy reads Go's dialect, which JavaScript may not know.
    return false;
  }
}

/** At a spec's root, Speakeasy renames every operation whose id matches a pattern. */
function overrideAtRoot(root: SpecNode, id = ""): string | undefined {
  return root
    .get(OVERRIDE)
    .items()
    .find((rule) => matches(rule.get("operationId").text, id))
    ?.get("methodNameOverride").text;
}

export function sdkNameOf(
  { operation, id, tags }: Endpoint,
  root: SpecNode,
): SdkName | undefined {
  const fern = {
    group: groupOf(operation.get("x-fern-sdk-group-name")),
    method: operation.get("x-fern-sdk-method-name").text,
  };
  if (fern.group || fern.method) return fern;
  const group = groupOf(operation.get("x-speakeasy-group"));
  const method = operation.get(OVERRIDE).text ?? overrideAtRoot(root, id);
  return group || method ? { group: group ?? tags[0], method } : undefined;
}

export function sdkTypeNameOf(schema: SpecNode): string | undefined {
  return schema.get("x-fern-type-name").text ?? schema.get(OVERRIDE).text;
}
