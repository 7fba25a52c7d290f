// Follows an issue's path through the schemas as they are written, to those that refused the value.
import { factsOf } from "../../../../model/facts.js";
import type { Content } from "../../../../model/api.js";
import type { UnionSchema } from "../../../../model/schema.js";
import type { Plan } from "../../../../plan/plan.js";
import type { SpecNode } from "../../../../spec/load/node.js";
import { embeddedJson } from "../../../../spec/lower/events.js";
import type { MeasuredIssue } from "../../measured-issues.js";
import { admitsType, type Sample } from "./admits.js";
import { allow } from "./alternatives.js";
import type { Change } from "./change.js";
import { declareProperty, makeOptional } from "./properties.js";
import { loosenRule, isRule } from "./rules.js";
import { allowMissingTag, allowTag } from "./tags.js";
import { levelsOf } from "./unions.js";
import { applyingSchemas, branchesOf, schemasUnder } from "./walk.js";

const WRONG_VALUE = /^(type|enum|const)$/;
/** The keywords that close an object or a list. */
const UNDECLARED = /^(additional|unevaluated)(Properties|Items)$|^items$/;

export function isMendable({ keyword }: MeasuredIssue): boolean {
  return (
    keyword === "required" ||
    isRule(keyword) ||
    WRONG_VALUE.test(keyword) ||
    UNDECLARED.test(keyword)
  );
}

function sampleOf({ received, value }: MeasuredIssue): Sample | undefined {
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
  issue: MeasuredIssue,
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
  const applying = applyingSchemas(uses, levels.at(-1)!, spec);
  if (WRONG_VALUE.test(keyword)) {
    return tagged.length > 0
      ? allowTag(holder.uses, tagged, sample, spec)
      : allowed([...uses, ...applying.flatMap(branchesOf)]);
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
    return holder.schemas.flatMap((node) => loosenRule(node, issue));
  // A schema that nothing can pass fails as `not` too: `false`, or an `allOf` whose types disagree.
  const impossible =
    keyword === "not"
      ? uses.filter((use) => !admitsType(use, sample.type, spec))
      : [];
  return [
    ...allowed(impossible),
    ...applying.flatMap((node) => loosenRule(node, issue)),
  ];
}
