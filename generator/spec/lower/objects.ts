import { misspelt, suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import { isRecord } from "../../support/json.js";
import { byText } from "../../support/words.js";
import { readBareSchema } from "./bare-schemas.js";
import type { Context } from "./context.js";
import { fieldsOf, VITAL_FIELDS, type ObjectKind } from "./fields.js";
import { misplacementOf } from "./misplaced.js";

/** The only fields that count beside a `$ref`, except in a path item. */
const OVERRIDES = ["summary", "description"];

/** An OpenAPI object, seen through the references that lead to it. */
export class OpenApiObject {
  /** The object itself, where the references end. */
  readonly node: SpecNode;
  readonly #layers: readonly SpecNode[];
  readonly #mergesSiblings: boolean;
  readonly #bareSchema: SpecNode | undefined;

  constructor(
    layers: readonly SpecNode[],
    mergesSiblings: boolean,
    bareSchema?: SpecNode,
  ) {
    this.#bareSchema = bareSchema;
    this.node = layers.at(-1)!;
    this.#layers = layers;
    this.#mergesSiblings = mergesSiblings;
  }

  /** What it shares with each other use of the same object; `undefined` where a reference adds something of its own. */
  get identity(): unknown {
    const isOwn = (node: SpecNode): boolean =>
      node !== this.node && OVERRIDES.some((key) => node.get(key).exists);
    return this.#layers.some(isOwn) ? undefined : this.node.value;
  }

  get(key: string): SpecNode {
    if (key === "schema" && this.#bareSchema) return this.#bareSchema;
    const layer =
      this.#mergesSiblings || OVERRIDES.includes(key)
        ? this.#layers.find((node) => node.get(key).exists)
        : undefined;
    return (layer ?? this.node).get(key);
  }
}

/** Lowers an object once, however often it is referred to. */
export function lowerOnce<T>(
  known: Map<unknown, T>,
  { identity }: OpenApiObject,
  lower: () => T,
): T {
  const result = known.get(identity) ?? lower();
  if (identity) known.set(identity, result);
  return result;
}

/** A node and the targets of its chain of `$ref`s, in order. Undefined if the chain is broken or circular. */
function chainOf(
  start: SpecNode,
  { spec, report }: Context,
): SpecNode[] | undefined {
  const chain = [start];
  for (let node = start; node.get("$ref").exists;) {
    const target = spec.follow(node.get("$ref"));
    if (!target) return undefined;
    if (chain.some(({ value }) => value === target.value)) {
      report({
        code: "circular-ref",
        at: node.get("$ref"),
        message:
          "The reference leads back to itself, through nothing but references.",
        mend: "Replace one reference in the circle with the object that it stands for.",
      });
      return undefined;
    }
    chain.push((node = target));
  }
  return chain;
}

/** Whether ignoring a field loses what the output needs. It does not where an overlay gives the field that was meant. */
function isLoss(
  field: SpecNode,
  fields: ReadonlySet<string>,
  { spec }: Context,
): boolean {
  const meant = misspelt(field.key, [...fields, "$ref"]);
  return (
    meant !== undefined &&
    VITAL_FIELDS.has(meant) &&
    !spec.isOverlaid(field.parent!.get(meant))
  );
}

function checkFields(node: SpecNode, kind: ObjectKind, context: Context): void {
  const { version } = context.spec;
  const fields = fieldsOf(kind, version);
  const isReference = kind !== "path item" && node.get("$ref").exists;
  for (const key of Object.keys(node.value as object)) {
    if (key === "$ref" || key.startsWith("x-")) continue;
    if (isReference ? OVERRIDES.includes(key) : fields.has(key)) continue;
    const at = node.get(key);
    // Ignored, it would leave operations open to anyone.
    const isGuard =
      key === "security" &&
      (kind === "operation" || kind === "path item") &&
      at.items().length > 0;
    if (isReference) {
      context.report({
        code: "invalid-field",
        at,
        message: `Beside the $ref of a ${kind}, ${quoted(key)} is ignored.`,
        mend: `Move it to the ${kind} that is referred to, or write the ${kind} out here.`,
        isError: isGuard,
      });
      continue;
    }
    const other = version === "2.0" ? "3.0" : "2.0";
    const misplaced = misplacementOf(at, kind, version);
    const isError =
      isGuard || (misplaced?.isLoss ?? isLoss(at, fields, context));
    context.report({
      code: "unknown-field",
      at,
      message: `The ${kind} has an unknown field ${quoted(key)}, ${isError ? "so what it holds would be lost" : "which is ignored"}.`,
      mend: isGuard
        ? "Move it to each operation of the path."
        : (misplaced?.mend ??
          (fieldsOf(kind, other).has(key)
            ? `It belongs to version ${other}: write it as version ${version} does.`
            : suggestion(
                key,
                [...fields, "$ref"],
                "Remove it, or begin its name with `x-`.",
              ))),
      isError,
    });
  }
}

/** Follows references to an object of a kind, and checks its fields. A YAML key with no value counts as an empty object. */
export function readObject(
  start: SpecNode,
  kind: ObjectKind,
  context: Context,
): OpenApiObject | undefined {
  const written = start.exists ? chainOf(start, context) : undefined;
  const bare = written && readBareSchema(written, kind, context);
  if (!written || bare === "lost") return undefined;
  const chain = bare?.chain ?? written;
  const object = new OpenApiObject(chain, kind === "path item", bare?.schema);
  if (object.node.value === null) return object;
  if (!isRecord(object.node.value)) {
    context.report({
      code: "invalid-structure",
      at: object.node,
      message: `The ${kind} is ${Array.isArray(object.node.value) ? "a list" : "a single value"}, and it must be a mapping of fields.`,
      mend: "Check the indentation, and any dash before it.",
    });
    return undefined;
  }
  for (const node of chain) checkFields(node, kind, context);
  return object;
}

/** The members of a mapping, sorted by key. Many tools let a `$ref` stand for the whole mapping. */
export function membersOf(start: SpecNode, context: Context): SpecNode[] {
  const isReference = typeof start.get("$ref").value === "string";
  const members = new Map<string, SpecNode>();
  for (const node of isReference ? (chainOf(start, context) ?? []) : [start]) {
    const { value } = node;
    // Some serialisers write an empty mapping as [].
    const isEmpty = value == null || (Array.isArray(value) && !value.length);
    if (!isEmpty && !isRecord(value)) {
      context.report({
        code: "invalid-structure",
        at: node,
        message: `${quoted(start.key)} must be a mapping.`,
        mend: "Check the indentation, and any dash before its members.",
      });
    }
    for (const member of node.members()) {
      if (isReference && member.key === "$ref") continue;
      if (!members.has(member.key)) members.set(member.key, member);
    }
  }
  return [...members.values()].sort((a, b) => byText(a.key, b.key));
}

/** The items of a list. A lone item is read as a list of one. */
export function itemsOf(start: SpecNode, context: Context): SpecNode[] {
  const target =
    start.get("$ref").exists && context.spec.peek(start.get("$ref"));
  const node = target && Array.isArray(target.value) ? target : start;
  if (node.value == null || Array.isArray(node.value)) return node.items();
  const isEmpty = isRecord(node.value) && node.members().length === 0;
  context.report({
    code: "invalid-field",
    at: node,
    message: `${quoted(node.key)} must be a list. It is read as a list of ${isEmpty ? "none" : "one"}.`,
    mend: "Write it as a list.",
  });
  return isEmpty ? [] : [node];
}

export function textsOf(node: SpecNode, context: Context): string[] {
  return itemsOf(node, context).flatMap((item) => item.text ?? []);
}

/** A boolean field. `"true"` and YAML 1.1's `yes` are mistakes whose meaning is clear. */
export function flagOf(node: SpecNode, context: Context): boolean | undefined {
  const { value, text = "" } = node;
  if (value == null || typeof value === "boolean") return value ?? undefined;
  const isTrue = /^(true|yes|y|on|1)$/i.test(text);
  const meant =
    isTrue || /^(false|no|n|off|0)$/i.test(text) ? isTrue : undefined;
  context.report({
    code: "invalid-field",
    at: node,
    message: `${quoted(node.key)} must be true or false. It is ${meant === undefined ? "ignored" : `read as ${meant}`}.`,
    mend: "Write true or false, without quotes.",
  });
  return meant;
}
