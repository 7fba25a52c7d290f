// Where code meets the members that a union has lost.
import {
  propertiesOf,
  tagsOf,
  type Alternative,
} from "../../../../model/alternatives.js";
import { canonical } from "../../../../runtime/checks/equality.js";
import {
  isSpelledOut,
  kindOf,
  placesOfProperty,
  Unknown,
  type Site,
} from "../sites.js";
import type { Cursor } from "./cursor.js";

export function literalsAmong(members: readonly Alternative[]): unknown[] {
  return members
    .filter(({ kind }) => kind === "literal")
    .map(({ value }) => value);
}

function mayEqual(value: unknown, literal: unknown): boolean {
  return isSpelledOut(value)
    ? canonical(value) === canonical(literal)
    : (kindOf(value) ?? kindOf(literal)) === kindOf(literal);
}

export function sitesOfLoss(
  members: readonly Alternative[],
  { versions, holder }: Cursor,
): Partial<Site>[] {
  const { definitions } = versions.before.api;
  const mayBe = (value: unknown, member: Alternative): boolean => {
    if (member.kind === "literal") return mayEqual(value, member.value);
    if (member.kind === "unknown" || member.kind === "binary") return true;
    if ((kindOf(value) ?? member.kind) !== member.kind) return false;
    return (
      value instanceof Unknown ||
      tagsOf(member, definitions).every(([name, tag]) =>
        mayEqual(Object(value)[name] ?? tag, tag),
      )
    );
  };
  const lost = literalsAmong(members);
  const isNamed = (member: Alternative): boolean =>
    member.kind === "literal" || tagsOf(member, definitions).length > 0;
  const ofHolder: Partial<Site> = {
    aspect: members.every(isNamed) ? "literals" : "value",
    lost,
    admits: (value) => !members.some((member) => mayBe(value, member)),
  };
  // A member with a name of its own may live on in other unions.
  const ofMembers = members.flatMap((member) => {
    const tags = new Map(tagsOf(member, definitions));
    return propertiesOf(member).map(({ name }): Partial<Site> => ({
      places: placesOfProperty(member, name),
      depth: 0,
      isBorrowed: holder.isBorrowed || member.id !== undefined,
      ...(tags.has(name)
        ? { aspect: "literals", lost: [tags.get(name)], admits: undefined }
        : { aspect: "value", admits: () => true }),
    }));
  });
  return [ofHolder, ...ofMembers];
}
