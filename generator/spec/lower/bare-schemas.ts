// A schema that stands directly in an OpenAPI object, because the `schema:` above it was forgotten.
import { SpecNode } from "../load/node.js";
import type { Context } from "./context.js";
import { fieldsOf, type ObjectKind } from "./fields.js";

const SIGNS_OF_SCHEMA = "type properties items allOf anyOf oneOf enum".split(
  " ",
);
const NAMED_SCHEMA = /^\/(components\/schemas|definitions)\//;

/** The object that was meant, and its schema. */
export interface BareSchema {
  /** The references that lead to the object, and the object without the schema's keywords. */
  readonly chain: SpecNode[];
  /** It stands at the object's place, so that each keyword is found where it is written. */
  readonly schema: SpecNode;
}

function signOfSchema(node: SpecNode): SpecNode | undefined {
  return node.members().find(({ key }) => SIGNS_OF_SCHEMA.includes(key));
}

function saysWhatItHolds(node: SpecNode): boolean {
  return node.get("schema").value != null || node.get("content").exists;
}

/** The `$ref` of a chain that leads to a schema, where an object of this kind was due. */
function referenceToSchema(
  chain: readonly SpecNode[],
  kind: ObjectKind,
): SpecNode | undefined {
  const end = chain.at(-1)!;
  if (chain.length < 2 || !signOfSchema(end)) return undefined;
  if (saysWhatItHolds(end) || end.get("in").exists) return undefined;
  const index = chain.findIndex(({ pointer }) => NAMED_SCHEMA.test(pointer));
  if (index > 0) return chain[index - 1]!.get("$ref");
  // Nothing tells what a file of its own holds, but media types are hardly ever shared.
  return kind === "media type" ? chain[0]!.get("$ref") : undefined;
}

function only(node: SpecNode, keep: (key: string) => boolean): SpecNode {
  const entries = Object.entries(node.value as object);
  const value = Object.fromEntries(entries.filter(([key]) => keep(key)));
  return new SpecNode(value, node.url, node.parent, node.key);
}

/** Finds and reports one. It is "lost" where the object needs a media type too, which nothing tells. */
export function readBareSchema(
  chain: readonly SpecNode[],
  kind: ObjectKind,
  { spec, report }: Context,
): BareSchema | "lost" | undefined {
  const fields = fieldsOf(kind, spec.version);
  if (!fields.has("schema") && !fields.has("content")) return undefined;
  const at = referenceToSchema(chain, kind) ?? signOfSchema(chain.at(-1)!);
  if (!at || fields.has(at.key) || saysWhatItHolds(at.parent!))
    return undefined;
  const holder = at.parent!;
  const message = `\`${at.key}\` lacks the \`schema:\` above it`;
  if (!fields.has("schema")) {
    report({
      code: "invalid-structure",
      at,
      message: `${message}, and a media type, so the schema would be lost.`,
      mend: "Put it under `content:`, a media type such as `application/json:`, and `schema:`.",
    });
    return "lost";
  }
  report({
    code: "missing-schema",
    at,
    message: `${message}. It is read as the schema of the ${kind}.`,
    mend: "Put it under `schema:`.",
  });
  const isOwn = (key: string): boolean =>
    fields.has(key) || key.startsWith("x-");
  return {
    chain: [...chain.slice(0, chain.indexOf(holder)), only(holder, isOwn)],
    schema: only(holder, (key) => !isOwn(key)),
  };
}
