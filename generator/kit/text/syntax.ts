// Layout for source text that must be readable with no formatter.
import { indented, quote } from "./literals.js";

const MAX_INLINE_LENGTH = 56;
const MAX_INLINE_LIST_LENGTH = 72;

type Members = readonly (string | false | undefined)[];

function present(members: Members): string[] {
  return members.filter((member): member is string => Boolean(member));
}

/** Members between braces, one to a line, each ending in `end`. */
export function block(members: Members, end: "," | ";"): string {
  const lines = present(members).map((member) => `\n${member}${end}`);
  return lines.length === 0 ? "{}" : `{${indented(lines.join(""))}\n}`;
}

/** As `block`, on one line where that is short. */
export function braces(members: Members, end: "," | ";" = ","): string {
  const line = present(members).join(`${end} `);
  return line === "" || line.length > MAX_INLINE_LENGTH || line.includes("\n")
    ? block(members, end)
    : `{ ${line} }`;
}

/** An array literal, with one item a line where it is long. */
export function brackets(items: readonly string[]): string {
  const line = items.join(", ");
  return line.length <= MAX_INLINE_LIST_LENGTH && !line.includes("\n")
    ? `[${line}]`
    : `[${block(items, ",").slice(1, -1)}]`;
}

/** A call. Arguments that are absent must come last. */
export function invoke(callee: string, ...args: Members): string {
  return `${callee}(${present(args).join(", ")})`;
}

export function either(types: readonly string[]): string {
  return types.includes("unknown")
    ? "unknown"
    : [...new Set(types)].join(" | ") || "never";
}

export function optionalMember(key: string, type: string): string {
  return `${key}?: ${either([type, "undefined"])}`;
}

/** The type of a media type, or of those that a range such as `image/*` covers. */
export function mediaTypeType(mediaType: string): string {
  if (!mediaType.includes("*")) return quote(mediaType);
  const kind = /^[\w.+-]+\//.exec(mediaType)?.[0];
  return kind ? `\`${kind}\${string}\`` : "string";
}
