import { posix } from "node:path";
import type { SpecNode } from "../load/node.js";
import type { Definition, Derivation } from "../../model/schema.js";

/** Steps of a pointer that say nothing about the schema. */
const STRUCTURAL =
  /^(?:components|schemas|definitions|\$defs|properties|paths|content|schema|application\/json)$/;

function stepsTo(node: SpecNode): string[] {
  return node.parent ? [...stepsTo(node.parent), node.key] : [];
}

/** A document's path from the spec, which is the same on every machine. Empty for the spec itself. */
export function pathFrom(root: SpecNode, node: SpecNode): string {
  if (node.url === root.url) return "";
  return node.url.startsWith("file:")
    ? posix.relative(
        posix.dirname(new URL(root.url).pathname),
        new URL(node.url).pathname,
      )
    : node.url;
}

export function idOf(node: SpecNode, root: SpecNode): string {
  return `${pathFrom(root, node)}#${node.pointer}`;
}

/** The component or operation that a schema is a part of, and the way from there. */
function derivationOf(node: SpecNode, root: SpecNode): Derivation {
  const steps = stepsTo(node);
  const depth = steps[0] === "definitions" ? 2 : 3;
  const way = steps.slice(depth);
  const owner = way.reduce((inner) => inner.parent!, node);
  const suffix = way.filter((step) => !STRUCTURAL.test(step)).join(" ");
  return { owner: idOf(owner, root), suffix };
}

/** What to call a schema that is referred to, but is not among the spec's own components. */
export function labelOf(
  node: SpecNode,
  root: SpecNode,
): Pick<Definition, "name" | "declared" | "qualifier" | "derivation"> {
  const { dir, name: file } = posix.parse(
    pathFrom(root, node).replace(/%[\da-f]{2}/gi, " "),
  );
  const steps = stepsTo(node);
  const words = steps.filter((step) => !STRUCTURAL.test(step));
  if (steps.length === 0)
    return { name: file, declared: true, qualifier: posix.basename(dir) };
  const isListed =
    steps.length === 1 ||
    /^(?:schemas|definitions|\$defs)$/.test(node.parent!.key);
  if (isListed)
    return { name: node.key, declared: true, qualifier: words.at(-2) ?? file };
  const isInRootSchema = steps[0] === "properties" || steps[0] === "items";
  return {
    name: [...(isInRootSchema ? [file] : []), ...words].join(" "),
    declared: false,
    qualifier: file,
    derivation: derivationOf(node, root),
  };
}
