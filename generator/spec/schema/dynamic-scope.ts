import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";

/** For each dynamic anchor, the schema of the outermost resource on the way here that has it. */
export type Scope = ReadonlyMap<string, SpecNode>;

export const EMPTY_SCOPE: Scope = new Map();

export function enterResource(node: SpecNode, scope: Scope, spec: Spec): Scope {
  const anchors = spec.dynamicAnchors(spec.resourceOf(node));
  return anchors.size === 0 ? scope : new Map([...anchors, ...scope]);
}

function recursiveTarget(reference: SpecNode, spec: Spec): SpecNode {
  for (let node = reference.parent; node; node = node.parent) {
    if (node.get("$recursiveAnchor").value === true) return node;
  }
  return spec.resourceOf(reference);
}

function anchorName(reference: SpecNode): string {
  return reference.text?.split("#")[1] ?? "";
}

/** Where a `$ref`, a `$dynamicRef` or the older `$recursiveRef` leads in this scope. */
export function targetOf(
  reference: SpecNode,
  scope: Scope,
  spec: Spec,
): SpecNode | undefined {
  if (reference.key === "$recursiveRef")
    return recursiveTarget(reference, spec);
  const target = spec.follow(reference);
  if (reference.key !== "$dynamicRef") return target;
  const name = anchorName(reference);
  return target?.get("$dynamicAnchor").value === name
    ? (scope.get(name) ?? target)
    : target;
}

const DATA_KEYWORDS = new Set([
  "const",
  "enum",
  "default",
  "example",
  "examples",
]);

/** The dynamic anchors that some reference under `start` names, directly or not. */
function anchorsUsed(start: SpecNode, scope: Scope, spec: Spec): Set<string> {
  const names = new Set<string>();
  const nodes = new Map([[start.value, start]]);
  for (const node of nodes.values()) {
    for (const child of [...node.members(), ...node.items()]) {
      const isReference =
        typeof child.value === "string" &&
        (child.key === "$ref" || child.key === "$dynamicRef");
      if (isReference && child.key === "$dynamicRef")
        names.add(anchorName(child));
      const next = isReference ? targetOf(child, scope, spec) : child;
      const isData =
        node.key !== "properties" &&
        (DATA_KEYWORDS.has(child.key) || child.key.startsWith("x-"));
      if (typeof next?.value === "object" && !isData && !nodes.has(next.value))
        nodes.set(next.value, next);
    }
  }
  return names;
}

/** The part of a scope that changes the meaning of `target`. Each such part needs a definition of its own. */
export function overrides(target: SpecNode, scope: Scope, spec: Spec): Scope {
  if (scope.size === 0) return scope;
  const own = enterResource(target, EMPTY_SCOPE, spec);
  const foreign = [...scope].filter(
    ([name, node]) => own.get(name)?.id !== node.id,
  );
  if (foreign.length === 0) return EMPTY_SCOPE;
  const used = anchorsUsed(target, scope, spec);
  return new Map(foreign.filter(([name]) => used.has(name)));
}
