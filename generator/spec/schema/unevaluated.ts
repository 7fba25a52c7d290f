import type { SpecNode } from "../load/node.js";
import { isRecord } from "../../support/json.js";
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
import { SchemaReader } from "./reader.js";

type Container = UnevaluatedSchema["of"];
type Coverage = Omit<Evaluation, "when">;

const KEYWORD = {
  object: "unevaluatedProperties",
  array: "unevaluatedItems",
} as const;

function ownProperties(reader: SchemaReader): Coverage[] {
  if (reader.has("additionalProperties")) return [{ keys: UNKNOWN }];
  const values = reader.mapping("properties").map(({ key }) => key);
  const nodes = reader.mapping("patternProperties");
  const patterns = nodes.flatMap((node) => reader.regExp(node.key, node) ?? []);
  // A pattern that is not checked may match any key.
  if (patterns.length < nodes.length) return [{ keys: UNKNOWN }];
  return [
    ...(values.length > 0 ? [{ keys: { kind: "enum", values } } as const] : []),
    ...patterns.map(
      (pattern) => ({ keys: { kind: "string", pattern } }) as const,
    ),
  ];
}

function ownItems(reader: SchemaReader): Coverage[] {
  const [prefix, rest] = itemKeywords(reader);
  if (reader.has(rest)) return [{ keys: UNKNOWN }];
  const exclusiveMaximum = reader.list(prefix)?.length;
  return [
    ...(exclusiveMaximum
      ? [{ keys: { kind: "number", integer: true, exclusiveMaximum } } as const]
      : []),
    ...(reader.has("contains")
      ? [{ keys: NEVER, items: reader.schema("contains") }]
      : []),
  ];
}

/** The schemas that apply to the same value, each with the condition under which it counts. */
function appliedBy(
  reader: SchemaReader,
): [node: SpecNode | undefined, condition?: Schema][] {
  const { node, scope, context } = reader;
  const condition = reader.schema("if");
  const applied: ReturnType<typeof appliedBy> = [];
  for (const keyword of REFERENCES.filter((name) => reader.has(name)))
    applied.push([targetOf(node.get(keyword), scope, context.spec)]);
  for (const member of reader.list("allOf") ?? []) applied.push([member]);
  for (const member of [
    ...(reader.list("anyOf") ?? []),
    ...(reader.list("oneOf") ?? []),
  ])
    applied.push([member, reader.lower(member)]);
  for (const member of DEPENDENT_KEYWORDS.flatMap((keyword) =>
    reader.mapping(keyword),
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
  reader: SchemaReader,
  of: Container,
  conditions: Schema[],
  outer: unknown[],
  counted: Set<unknown>,
): Evaluation[] {
  // A schema that applies without a condition is gathered once, however many references lead to it.
  if (counted.has(reader.raw)) return [];
  if (conditions.length === 0) counted.add(reader.raw);
  const when = intersectionOf(conditions);
  if (outer.length > 0 && reader.has(KEYWORD[of]))
    return [{ when, keys: UNKNOWN }];
  const trail = [...outer, reader.raw];
  const inner = appliedBy(reader).flatMap(([node, condition]) => {
    if (!node || !isRecord(node.value) || trail.includes(node.value)) return [];
    const next = new SchemaReader(
      node,
      enterResource(node, reader.scope, reader.context.spec),
      reader.context,
    );
    return evaluationsOf(
      next,
      of,
      condition ? [...conditions, condition] : conditions,
      trail,
      counted,
    );
  });
  const own = of === "object" ? ownProperties(reader) : ownItems(reader);
  return [...own.map((coverage) => ({ when, ...coverage })), ...inner];
}

export function lowerUnevaluated(reader: SchemaReader): Schema[] {
  return (["object", "array"] as const).flatMap((of): Schema[] => {
    if (evaluatesAlone(reader, of)) return [];
    const schema = reader.schema(KEYWORD[of]);
    if (!schema) return [];
    // `true` constrains nothing, but it lets a handler pass the keys on.
    if (schema.kind === "unknown")
      return of === "object"
        ? [{ kind: "unevaluated", of, schema, evaluations: [] } as const]
        : [];
    const evaluations = evaluationsOf(reader, of, [], [], new Set());
    const coversAll = evaluations.some(
      ({ when, keys }) => when.kind === "unknown" && keys.kind === "unknown",
    );
    return coversAll
      ? []
      : [{ kind: "unevaluated", of, schema, evaluations } as const];
  });
}
