// Follows an issue's path through the schemas as they are written, to those that refused the value.
import { factsOf } from "../../../model/facts.js";
import type { Content } from "../../../model/api.js";
import type { UnionSchema } from "../../../model/schema.js";
import type { Plan } from "../../../plan/plan.js";
import type { DriftIssue } from "../../../runtime/drift/report-types.js";
import type { SpecNode } from "../../../spec/load/node.js";
import type { Spec } from "../../../spec/load/spec.js";
import { conjunctsOf } from "../../../spec/lower/data-types.js";
import { embeddedJson } from "../../../spec/lower/events.js";
import type { Sample } from "./admits.js";
import { allow } from "./alternatives.js";
import type { Change } from "./change.js";
import { declareProperty, makeOptional } from "./properties.js";
import { dropRule, isRule } from "./rules.js";
import { allowMissingTag, allowTag } from "./tags.js";
import { levelsOf, type Level } from "./unions.js";

const WRONG_VALUE = /^(type|enum|const)$/;
/** The keywords that close an object or a list. */
const UNDECLARED = /^(additional|unevaluated)(Properties|Items)$|^items$/;

export function isMendable({ keyword }: DriftIssue): boolean {
  return (
    keyword === "required" ||
    isRule(keyword) ||
    WRONG_VALUE.test(keyword) ||
    UNDECLARED.test(keyword)
  );
}

/** Every written schema that may apply to a value. Of a union, those are the member taken, or else all members. */
function applyingSchemas(
  uses: readonly SpecNode[],
  { taken }: Level,
  spec: Spec,
): SpecNode[] {
  const found = new Map<unknown, SpecNode>();
  const add = (node: SpecNode): void => {
    if (!node.exists) return;
    for (const conjunct of conjunctsOf(node, spec)) {
      if (!found.has(conjunct.value)) found.set(conjunct.value, conjunct);
    }
  };
  const applies = (member: SpecNode): boolean =>
    found.has(member.value) ||
    (member.get("$ref").exists &&
      found.has(spec.peek(member.get("$ref"))?.value)) ||
    member
      .get("allOf")
      .items()
      .some((part) => found.has(part.value)) ||
    [...member.get("oneOf").items(), ...member.get("anyOf").items()].some(
      applies,
    );

  [...uses, ...taken.map((at) => spec.nodeAt(at))].forEach(add);
  for (const node of found.values()) {
    [
      node.get("then"),
      node.get("else"),
      ...node.get("dependentSchemas").members(),
    ].forEach(add);
    for (const members of [
      node.get("oneOf").items(),
      node.get("anyOf").items(),
    ]) {
      const applying = members.filter(applies);
      (applying.length > 0 ? applying : members).forEach(add);
    }
  }
  return [...found.values()];
}

function matchesPattern(key: string, pattern: string): boolean {
  try {
    return key === "*" || new RegExp(pattern, "u").test(key);
  } catch {
    // A pattern that cannot be read here is not known to cover the key.
    return false;
  }
}

/** The schemas that one schema gives a property or an item. */
function schemasUnder(node: SpecNode, key: string): SpecNode[] {
  const named = [
    node.get("properties").get(key),
    ...node
      .get("patternProperties")
      .members()
      .filter((one) => matchesPattern(key, one.key)),
  ].filter(({ exists }) => exists);
  const isTuple = Array.isArray(node.get("items").value);
  const positions = node.get(isTuple ? "items" : "prefixItems").items();
  const position = positions.find((item) => item.key === key);
  if (position) return [position];
  if (key !== "*") {
    const other = node.get("additionalProperties");
    return named.length > 0 || !other.value ? named : [other];
  }
  const others = [
    isTuple ? "additionalItems" : "items",
    "additionalProperties",
    "unevaluatedItems",
    "unevaluatedProperties",
  ];
  return [...named, ...others.map((keyword) => node.get(keyword))].filter(
    ({ exists }) => exists,
  );
}

function sampleOf({ received, value }: DriftIssue): Sample | undefined {
  return received === "undefined"
    ? undefined
    : { type: received, value: value ?? undefined };
}

function requiresTag({ members, tag }: UnionSchema, { api }: Plan): boolean {
  const facts = factsOf(api.definitions);
  return members.every(
    (member) => facts.properties(member).get(tag!.property)?.required,
  );
}

/** The changes that let a body, or an item of a stream, have an issue. */
export function bodyChanges(
  { schema, schemasAt = [], item }: Content,
  issue: DriftIssue,
  plan: Plan,
): Change[] {
  const { spec } = plan;
  const { path, keyword } = issue;
  const levels = levelsOf(schema, issue, plan.api.definitions);
  const sample = sampleOf(issue);

  let uses = schemasAt.map((at) => spec.nodeAt(at));
  let holder = {
    uses: [] as readonly SpecNode[],
    schemas: [] as SpecNode[],
    unions: [] as UnionSchema[],
  };
  for (const [depth, key] of path.entries()) {
    const level = levels[depth]!;
    holder = {
      uses,
      schemas: applyingSchemas(uses, level, spec),
      unions: level.unions,
    };
    uses = holder.schemas.flatMap((node) => schemasUnder(node, key));
    // The client parses the JSON in an event's data, and the path goes on inside it.
    if (item === "jsonEvent" && depth === 0 && key === "data") {
      uses = uses.map((data) => embeddedJson(data, spec) ?? data);
    }
  }
  const key = path.at(-1) ?? "";
  // Where a member takes every other tag, no tag is new, and the fault is that member's own.
  const tagged = holder.unions.filter(
    ({ tag }) =>
      tag?.property === key && tag.values.every(({ length }) => length > 0),
  );

  if (keyword === "required") {
    const changes = holder.schemas.flatMap((node) => makeOptional(node, key));
    const isImplied =
      changes.length === 0 && tagged.some((union) => requiresTag(union, plan));
    return isImplied ? allowMissingTag(holder.uses, key) : changes;
  }
  if (!sample) return [];
  const allowed = (nodes: readonly SpecNode[]): Change[] =>
    nodes.flatMap((node) => allow(node, sample, spec));
  if (WRONG_VALUE.test(keyword)) {
    return tagged.length > 0
      ? allowTag(holder.uses, tagged, sample, spec)
      : allowed(uses);
  }
  if (UNDECLARED.test(keyword)) {
    if (key === "*") return allowed(uses);
    return holder.schemas.flatMap((node) => {
      const declared = declareProperty(node, key, sample, spec.version);
      const isClosed = node.get("additionalProperties").value === false;
      return declared.length > 0 || !isClosed
        ? declared
        : allowed(schemasUnder(node, key));
    });
  }
  if (keyword === "propertyNames")
    return holder.schemas.flatMap((node) => dropRule(node, issue));
  const forbidden =
    keyword === "not" ? uses.filter(({ value }) => value === false) : [];
  return [
    ...allowed(forbidden),
    ...applyingSchemas(uses, levels.at(-1)!, spec).flatMap((node) =>
      dropRule(node, issue),
    ),
  ];
}
