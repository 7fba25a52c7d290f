import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import type { Json } from "../../support/json.js";
import type { Example } from "../../model/schema.js";
import { byText } from "../../support/words.js";
import type { OpenApiObject } from "./objects.js";

const MOST_REFERENCES = 8;

/** The value of an Example Object. A broken reference here spoils no output, so it is not an error. */
function valueOf(example: SpecNode, spec: Spec): SpecNode {
  let node = example;
  for (let step = 0; step < MOST_REFERENCES; step++) {
    if (!node.get("$ref").exists) break;
    node = spec.peek(node.get("$ref")) ?? node;
  }
  return node.get(node.get("dataValue").exists ? "dataValue" : "value");
}

/** The nodes that hold the example values of a parameter or a media type. */
export function exampleNodes(object: OpenApiObject, spec: Spec): SpecNode[] {
  const named = object
    .get("examples")
    .members()
    .sort((a, b) => byText(a.key, b.key))
    .map((example) => valueOf(example, spec));
  return [object.get("example"), object.get("x-example"), ...named];
}

function parsed(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** Authors often paste the JSON of an object or an array as a string. */
export function lowerExamples(
  nodes: readonly SpecNode[],
  isStructured: boolean,
): Example[] {
  return nodes
    .filter(({ exists }) => exists)
    .map((at) => ({
      value: (isStructured ? parsed(at.value) : at.value) as Json,
      at,
    }));
}
