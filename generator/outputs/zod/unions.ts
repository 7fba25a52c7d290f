import {
  brackets,
  invoke,
  listedMembers,
  NEVER,
  quote,
  resolve,
  withoutNull,
  type Schema,
  type Tag,
  type UnionSchema,
} from "../../kit/index.js";
import { isZodObject, listedValues } from "./intersections.js";
import type { Scope } from "./scope.js";

/** Whether Zod can read from each member's shape which tags are its own. */
function isDiscriminated(
  members: readonly Schema[],
  property: string,
  scope: Scope,
): boolean {
  const tags = members.map((member) => {
    const tag = scope.facts.properties(member).get(property);
    return tag?.required && isZodObject(member, scope)
      ? (listedValues(tag.schema, scope) ?? [])
      : [];
  });
  const all = tags.flat();
  return (
    tags.every(({ length }) => length > 0) && new Set(all).size === all.length
  );
}

/** A `Date` and a `Blob` go first, since an object's schema would take them and give back an empty copy. */
function inTrialOrder(members: readonly Schema[], scope: Scope): Schema[] {
  const isInstance = (member: Schema): boolean =>
    scope.facts.isRevived(member) ||
    resolve(member, scope.definitions).kind === "binary";
  return [
    ...members.filter(isInstance),
    ...members.filter((member) => !isInstance(member)),
  ];
}

/** The member that `unions: "open"` adds, with the type that the client gives it. */
function newMemberOf(schema: UnionSchema, { vocabulary }: Scope): string {
  const member = schema.members.at(-1)!;
  const typed = { ...schema, members: [member] };
  return vocabulary.guarded(member, "unlistedMember", typed);
}

function taggedOf(schema: UnionSchema, tag: Tag, scope: Scope): string {
  const { z } = scope;
  const members = listedMembers(schema);
  const options = members.map(scope.print);
  const others = tag.isOpened ? [newMemberOf(schema, scope)] : [];
  if (!isDiscriminated(members, tag.property, scope))
    return `${z}.union(${brackets([...options, ...others])})${scope.rule(schema)}`;
  const listed = `${z}.discriminatedUnion(${quote(tag.property)}, ${brackets(options)})`;
  return tag.isOpened
    ? invoke(scope.vocabulary.helper("openUnion"), listed, ...others)
    : listed;
}

export function anyOf(schema: UnionSchema, scope: Scope): string {
  const rest = withoutNull(schema);
  if (rest) return `${scope.print(rest)}.nullable()`;
  const { members, exclusive, tag } = schema;
  if (members.length <= 1) return scope.print(members[0] ?? NEVER);
  if (tag) return taggedOf(schema, tag, scope);
  const options = inTrialOrder(members, scope).map(scope.print);
  return `${scope.z}.${exclusive ? "xor" : "union"}(${brackets(options)})`;
}
