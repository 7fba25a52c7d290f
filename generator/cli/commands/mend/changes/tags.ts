// Changes for a value that belongs to no member of a tagged union.
import type { UnionSchema } from "../../../../model/schema.js";
import type { SpecNode } from "../../../../spec/load/node.js";
import type { Spec } from "../../../../spec/load/spec.js";
import {
  alternativesOf,
  conjunctsOf,
} from "../../../../spec/lower/data-types.js";
import type { Sample } from "./admits.js";
import { allow, allowMember, hasMember, schemaFor } from "./alternatives.js";
import { nameOf, type Change, type Fields } from "./change.js";

function memberWith(property: string, tag: Fields): Fields {
  return {
    type: "object",
    required: [property],
    properties: { [property]: tag },
  };
}

/**
 * Adds a member that has the new tag and nothing else, since nothing else of it is known. `uses` are the written
 * schemas of the value, and `unions` those among them that have this tag.
 */
export function allowTag(
  uses: readonly SpecNode[],
  unions: readonly UnionSchema[],
  sample: Sample,
  spec: Spec,
): Change[] {
  const { value, type } = sample;
  const { property } = unions[0]!.tag!;
  const known = [...new Set(unions.flatMap(({ tag }) => tag!.values.flat()))];
  if (value !== undefined && known.includes(value)) return [];

  const others =
    value === undefined ? known.filter((tag) => typeof tag === type) : [];
  const member = memberWith(property, {
    ...schemaFor(sample, spec.version),
    ...(others.length > 0 && { not: { enum: others } }),
  });
  const tag = value === undefined ? `another ${type}` : JSON.stringify(value);
  const summaryAt = (node: SpecNode): string =>
    `${nameOf(node)} has a member whose ${property} is ${type === "null" ? type : tag}`;
  const written = unions
    .flatMap(({ at }) => (at ? spec.nodeAt(at) : []))
    .find((node) => alternativesOf(node).length > 0);
  // A member without one fixed tag would spoil the union's discriminator, so it is put beside the union.
  if (value === undefined || !written) {
    return uses.flatMap((use) => allowMember(use, member, summaryAt(use)));
  }
  if (hasMember(written, member)) return [];

  const members = alternativesOf(written)[0]!.parent!.value as unknown[];
  const sharedTags = [...uses, written]
    .flatMap((node) => conjunctsOf(node, spec))
    .map((node) => node.get("properties").get(property));
  return [
    {
      node: written,
      summary: summaryAt(written),
      apply: () => members.push(member),
    },
    ...sharedTags.flatMap((node) => allow(node, sample, spec)),
  ];
}

/** For a tag that only the discriminator requires, so that no `required` list can let go of it. */
export function allowMissingTag(
  uses: readonly SpecNode[],
  property: string,
): Change[] {
  const member = { type: "object", not: { required: [property] } };
  return uses.flatMap((use) =>
    allowMember(use, member, `${nameOf(use)} has a member without ${property}`),
  );
}
