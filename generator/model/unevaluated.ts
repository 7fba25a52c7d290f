// `unevaluatedProperties` and `unevaluatedItems` in plain keywords. Draft-07 lacks them, and validators differ on them.
import {
  ANY_OBJECT,
  intersectionOf,
  OF_TYPE,
  unionOf,
  UNKNOWN,
  type Evaluation,
  type Property,
  type Schema,
  type TypedSchema,
  type UnevaluatedSchema,
} from "./schema.js";

/** Each pattern or `contains` that counts only under a condition doubles the result. */
const MAX_BRANCHES = 6;

function isAlways({ when }: Evaluation): boolean {
  return when.kind === "unknown";
}

/** Whether the keys that it covers cannot be listed. */
function isOpenEnded({ keys, items }: Evaluation): boolean {
  return items !== undefined || keys.kind === "string";
}

function anyOf(members: readonly Schema[]): Schema {
  if (members.some(({ kind }) => kind === "unknown")) return UNKNOWN;
  const possible = members.filter(({ kind }) => kind !== "never");
  return possible.length > 1 ? unionOf(possible) : (possible[0] ?? members[0]!);
}

function typeless(member: TypedSchema): Schema {
  return { kind: "typeless", members: [member] };
}

/** A listed key is let pass by the main schema. It is held to `schema` here, unless a condition covers it. */
function unlessCovered(
  covering: readonly Evaluation[],
  rule: TypedSchema,
): Schema[] {
  if (covering.some(isAlways)) return [];
  return [anyOf([...covering.map(({ when }) => when), typeless(rule)])];
}

function forObject(evaluations: readonly Evaluation[], schema: Schema): Schema {
  const namesOf = ({ keys }: Evaluation): readonly string[] =>
    keys.kind === "enum" ? (keys.values as string[]) : [];
  const patterns = evaluations.flatMap(({ keys }) =>
    keys.kind === "string" ? keys.pattern! : [],
  );
  const names = [...new Set(evaluations.flatMap(namesOf))].filter(
    (name) => !patterns.some((pattern) => pattern.test(name)),
  );
  const optional = (name: string, value: Schema): Property => ({
    name,
    schema: value,
    required: false,
  });
  return intersectionOf([
    typeless({
      kind: "object",
      properties: names.map((name) => optional(name, UNKNOWN)),
      patterns: patterns.map((pattern) => ({ pattern, schema: UNKNOWN })),
      additional: schema,
    }),
    ...names.flatMap((name) =>
      unlessCovered(
        evaluations.filter((one) => namesOf(one).includes(name)),
        { ...ANY_OBJECT, properties: [optional(name, schema)] },
      ),
    ),
  ]);
}

function forArray(evaluations: readonly Evaluation[], schema: Schema): Schema {
  const lengthOf = ({ keys }: Evaluation): number =>
    keys.kind === "number" ? keys.exclusiveMaximum! : 0;
  const items = anyOf([
    ...evaluations.flatMap((one) => one.items ?? []),
    schema,
  ]);
  const prefix = Array<Schema>(Math.max(0, ...evaluations.map(lengthOf))).fill(
    UNKNOWN,
  );
  return intersectionOf([
    typeless({ kind: "array", prefix, items }),
    ...prefix.flatMap((_, index) =>
      unlessCovered(
        evaluations.filter((one) => lengthOf(one) > index),
        { ...OF_TYPE.array, prefix: [...prefix.slice(0, index), items] },
      ),
    ),
  ]);
}

function branched(
  root: UnevaluatedSchema,
  evaluations: readonly Evaluation[],
): Schema {
  const { of, schema } = root;
  const open = evaluations.find((one) => isOpenEnded(one) && !isAlways(one));
  if (!open)
    return (of === "object" ? forObject : forArray)(evaluations, schema);
  const others = evaluations.filter((one) => one !== open);
  return {
    kind: "conditional",
    if: open.when,
    then: branched(root, [...others, { ...open, when: UNKNOWN }]),
    else: branched(root, others),
  };
}

/** A schema that passes the same values; `undefined` where that would be too large. */
export function inPlainKeywords(root: UnevaluatedSchema): Schema | undefined {
  const coversAll = ({ keys }: Evaluation): boolean => keys.kind === "unknown";
  const partial = root.evaluations.filter((one) => !coversAll(one));
  const branches = partial.filter((one) => isOpenEnded(one) && !isAlways(one));
  if (branches.length > MAX_BRANCHES) return undefined;
  const conditions = root.evaluations.filter(coversAll).map(({ when }) => when);
  return anyOf([...conditions, branched(root, partial)]);
}
