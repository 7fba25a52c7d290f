import { stepOf, type SpecNode } from "../../spec/load/node.js";
import { byText } from "../../support/words.js";
import { commentText } from "../../kit/text/literals.js";

export type JsonObject = Record<string, unknown>;

export function sortedMembers(node: SpecNode): SpecNode[] {
  return node.members().sort((a, b) => byText(a.key, b.key));
}

/** A mapping with each member copied, in an order that no spec or locale changes. */
export function mapMembers(
  node: SpecNode,
  copy: (member: SpecNode) => unknown,
): JsonObject {
  return Object.fromEntries(
    sortedMembers(node).map((member) => [member.key, copy(member)]),
  );
}

/** What openapi-typescript puts in a comment. */
export function notesOf(node: SpecNode): JsonObject {
  const notes: JsonObject = {};
  for (const key of ["title", "summary", "description", "format"]) {
    const { text } = node.get(key);
    if (text) notes[key] = commentText(text);
  }
  for (const key of ["deprecated", "default", "example", "examples"]) {
    const { exists, value } = node.get(key);
    if (exists) notes[key] = value;
  }
  return notes;
}

export function componentReference(section: string, name: string): string {
  return `#/components/${section}/${stepOf(name)}`;
}
