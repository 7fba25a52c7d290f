import type { SpecNode } from "../load/node.js";
import { isRecord } from "../../model/json.js";
import {
  intersectionOf,
  NEVER,
  UNKNOWN,
  type Evaluation,
  type Schema,
  type UnevaluatedSchema,
} from "../../model/schema.js";
import {
  DEPENDENT_KEYWORDS,
  evaluatesAlone,
  itemKeywords,
  requiring,
} from "./containers.js";
import { enterResource, targetOf } from "./dynamic-scope.js";
import { REFERENCES } from "./keywords.js";
import { Site } from "./site.js";

type Container = UnevaluatedSchema["of"];
type Coverage = Omit<Evaluation, "when">;

const KEYWORD = {
  object: "unevaluatedProperties",
  array: "unevaluatedItems",
} as const;

function ownProperties(site: Site): Coverage[] {
  if (site.has("additionalProperties")) return [{ keys: UNKNOWN }];
  const values = site.mapping("properties").map(({ key }) => key);
  const patterns = site
    .mapping("patternProperties")
    .flatMap((node) => site.pattern(node.key, node) ?? []);
  return [
    ...(values.length > 0 ? [{ keys: { kind: "enum", values } } as const] : []),
    ...patterns.map(
      (pattern) => ({ keys: { kind: "string", pattern } }) as const,
    ),
  ];
}

function ownItems(site: Site): Coverage[] {
  const [prefix, rest] = itemKeywords(site);
  if (site.has(rest)) return [{ keys: UNKNOWN }];
  const exclusiveMaximum = site.list(prefix)?.length;
  return [
    ...(exclusiveMaximum
      ? [{ keys: { kind: "number", integer: true, exclusiveMaximum } } as const]
      : []),
    ...(site.has("contains")
      ? [{ keys: NEVER, items: site.schema("contains") }]
      : []),
  ];
}

/** The schemas that apply to the same value, each with the condition under which it counts. */
function appliedBy(
  site: Site,
): [node: SpecNode | undefined, condition?: Schema][] {
  const { node, scope, context } = site;
  const condition = site.schema("if");
  const applied: ReturnType<typeof appliedBy> = [];
  for (const keyword of REFERENCES.filter((name) => site.has(name)))
    applied.push([targetOf(node.get(keyword), scope, context.spec)]);
  for (const member of site.list("allOf") ?? []) applied.push([member]);
  for (const member of [
    ...(site.list("anyOf") ?? []),
    ...(site.list("oneOf") ?? []),
  ])
    applied.push([member, site.lower(member)]);
  for (const member of DEPENDENT_KEYWORDS.flatMap((keyword) =>
    site.mapping(keyword),
  ))
    applied.push([member, requiring([member.key])]);
  if (condition) {
    applied.push(
      [node.get("if"), condition],
      [node.get("then"), condition],
      [node.get("else"), { kind: "not", schema: condition }],
    );
  }
  return applied;
}

/** Works out now what a validator would otherwise gather as annotations on every call. */
function evaluationsOf(
  site: Site,
  of: Container,
  conditions: Schema[],
  outer: unknown[],
  counted: Set<unknown>,
): Evaluation[] {
  // What counts always need not be reached by a second way.
  if (counted.has(site.raw)) return [];
  if (conditions.length === 0) counted.add(site.raw);
  const when = intersectionOf(conditions);
  if (outer.length > 0 && site.has(KEYWORD[of]))
    return [{ when, keys: UNKNOWN }];
  const trail = [...outer, site.raw];
  const inner = appliedBy(site).flatMap(([node, condition]) => {
    if (!node || !isRecord(node.value) || trail.includes(node.value)) return [];
    const next = new Site(
      node,
      enterResource(node, site.scope, site.context.spec),
      site.context,
    );
    return evaluationsOf(
      next,
      of,
      condition ? [...conditions, condition] : conditions,
      trail,
      counted,
    );
  });
  const own = of === "object" ? ownProperties(site) : ownItems(site);
  return [...own.map((coverage) => ({ when, ...coverage })), ...inner];
}

export function lowerUnevaluated(site: Site): Schema[] {
  return (["object", "array"] as const).flatMap((of) => {
    if (evaluatesAlone(site, of)) return [];
    const schema = site.schema(KEYWORD[of]);
    if (!schema || schema.kind === "unknown") return [];
    const evaluations = evaluationsOf(site, of, [], [], new Set());
    const coversAll = evaluations.some(
      ({ when, keys }) => when.kind === "unknown" && keys.kind === "unknown",
    );
    return coversAll
      ? []
      : [{ kind: "unevaluated", of, schema, evaluations } as const];
  });
}
