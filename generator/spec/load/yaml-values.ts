import type { Alias, ParsedNode, Scalar, YAMLMap } from "yaml";
import { duplicateKey } from "./duplicate-keys.js";
import { LIMITS, tooDeep } from "./limits.js";
import {
  Refusal,
  setMember,
  type Outline,
  type Parsed,
  type TextFault,
} from "./parsed.js";

/** A node with its aliases and merges resolved. Aliases share entries, so a large expansion is known before it is made. */
interface Entry extends Outline {
  readonly scalar?: unknown;
  /** How an unquoted number or boolean is written: `1.10`. */
  readonly source?: string;
  readonly members?: Map<string, Entry>;
  readonly isList?: boolean;
  readonly extent?: Extent;
}

interface Extent {
  values: number;
  characters: number;
  depth: number;
}

/** Keywords whose values have the type of their schema. */
const VALUE_KEYWORDS = ["enum", "const", "default", "example", "examples"];
/** Where OpenAPI wants text and authors write numbers. */
const TEXT_PLACES =
  /^(openapi|swagger|overlay|info\/(version|title))$|(^|\/)servers\/\d+\/variables\/[^/]+\/(default|enum\/\d+)$/;

function holdsOnlyText(type: Entry | undefined): boolean {
  const types = type?.isList
    ? [...type.members!.values()].map(({ scalar }) => scalar)
    : [type?.scalar];
  return (
    types.includes("string") &&
    types.every((name) => name === "string" || String(name) === "null")
  );
}

/**
 * Turns a YAML syntax tree into plain values. The library's own conversion shares objects between aliases,
 * keeps no positions and forgets how a number was written.
 */
export class YamlValues {
  readonly #yaml: typeof import("yaml");
  readonly #text: string;
  readonly #warnings: TextFault[] = [];
  /** An anchor has no entry until its node ends. */
  readonly #anchors = new Map<string, Entry | undefined>();
  readonly #path: string[] = [];
  readonly #aliased = { values: 0, characters: 0 };

  constructor(yaml: typeof import("yaml"), text: string) {
    this.#yaml = yaml;
    this.#text = text;
  }

  read(node: ParsedNode | null): Parsed {
    const entry = this.#entry(node, node?.range[0] ?? 0);
    return { value: valueOf(entry), outline: entry, warnings: this.#warnings };
  }

  #entry(node: ParsedNode | null, offset: number): Entry {
    if (!node) return { offset, scalar: null };
    if (this.#yaml.isAlias(node)) return { ...this.#expand(node), offset };
    if (node.anchor) this.#anchors.set(node.anchor, undefined);
    let entry: Entry;
    if (this.#yaml.isScalar(node)) entry = this.#scalar(node, offset);
    else if (this.#yaml.isMap(node)) entry = this.#mapping(node, offset);
    else {
      const items = node.items.map((item, index): [string, Entry] => [
        String(index),
        this.#member(String(index), item, item.range[0]),
      ]);
      entry = collection(true, new Map(items), offset);
    }
    if (node.anchor) this.#anchors.set(node.anchor, entry);
    return entry;
  }

  #member(key: string, node: ParsedNode | null, offset: number): Entry {
    this.#path.push(key);
    const entry = this.#entry(node, offset);
    this.#path.pop();
    return entry;
  }

  #scalar({ value, source }: Scalar.Parsed, offset: number): Entry {
    if (typeof value !== "number" && typeof value !== "boolean") {
      return { offset, scalar: value };
    }
    const isText = TEXT_PLACES.test(this.#path.join("/"));
    return isText
      ? { offset, scalar: source }
      : { offset, scalar: value, source };
  }

  #mapping(node: YAMLMap.Parsed, offset: number): Entry {
    const members = new Map<string, Entry>();
    const merged: Entry[] = [];
    for (const pair of node.items) {
      const [start, end] = pair.key.range;
      const { scalar, source = scalar } = this.#entry(pair.key, start);
      const written = this.#text.slice(start, end);
      const key = typeof source === "string" ? source : written;
      const member = this.#member(key, pair.value, start);
      if (written === "<<") {
        merged.push(...(member.isList ? member.members!.values() : [member]));
        continue;
      }
      const earlier = members.get(key);
      if (earlier) {
        const path = [...this.#path, key];
        this.#warnings.push(
          duplicateKey(path, valueOf(earlier), valueOf(member), start),
        );
      }
      members.set(key, member);
    }
    for (const source of merged) merge(source, members);
    if (holdsOnlyText(members.get("type"))) this.#restoreText(members);
    return collection(false, members, offset);
  }

  /** Under `type: string`, `1.10` and `007` are the text that the author wrote. */
  #restoreText(schema: Map<string, Entry>): void {
    const asText = (entry: Entry): Entry => {
      const { source, offset } = entry;
      if (source === undefined) return entry;
      this.#warnings.push({
        code: "unquoted-string",
        message: `In YAML, ${source} is a ${typeof entry.scalar}, but the type is string. This example, default or listed value is read as text.`,
        mend: `Write "${source}", or change the type.`,
        offset,
      });
      return { offset, scalar: source };
    };
    for (const keyword of VALUE_KEYWORDS) {
      const entry = schema.get(keyword);
      if (!entry) continue;
      if (!entry.isList) schema.set(keyword, asText(entry));
      else {
        const items = new Map(
          [...entry.members!].map(([key, item]) => [key, asText(item)]),
        );
        schema.set(keyword, collection(true, items, entry.offset));
      }
    }
  }

  #expand({ source: name, range: [offset] }: Alias.Parsed): Entry {
    const anchored = this.#anchors.get(name);
    if (anchored) return this.#counted(anchored, offset);
    throw this.#anchors.has(name)
      ? new Refusal(
          "invalid-syntax",
          `The alias *${name} stands inside its own anchor, so it would never end.`,
          "Write recursion with $ref.",
          offset,
        )
      : new Refusal(
          "invalid-syntax",
          `The alias *${name} has no anchor before it.`,
          `Define &${name} earlier in this file, or put quotes around text that begins with *.`,
          offset,
        );
  }

  #counted(entry: Entry, alias: number): Entry {
    const { values, characters, depth } = extentOf(entry);
    const aliased = this.#aliased;
    aliased.values += values;
    aliased.characters += characters;
    if (this.#path.length + depth > LIMITS.nesting) throw tooDeep(alias);
    if (
      aliased.values > LIMITS.aliasedValues ||
      aliased.characters > LIMITS.aliasedCharacters
    ) {
      throw new Refusal(
        "limit-exceeded",
        "The YAML aliases expand past the limit of a million values or 64 MiB of text.",
        "Share large parts with $ref instead of aliases.",
        alias,
      );
    }
    return entry;
  }
}

function extentOf({ extent, scalar }: Entry): Extent {
  const characters = typeof scalar === "string" ? scalar.length : 0;
  return extent ?? { values: 1, characters, depth: 0 };
}

function collection(
  isList: boolean,
  members: Map<string, Entry>,
  offset: number,
): Entry {
  const extent = { values: 1, characters: 0, depth: 1 };
  for (const member of members.values()) {
    const { values, characters, depth } = extentOf(member);
    extent.values += values;
    extent.characters += characters;
    extent.depth = Math.max(extent.depth, depth + 1);
  }
  return { offset, members, isList, extent };
}

/** Each alias gets a copy, so that an overlay that changes one leaves the others alone. */
function valueOf({ scalar, members, isList }: Entry): unknown {
  if (!members) return scalar;
  const value = isList ? [] : {};
  for (const [key, member] of members) setMember(value, key, valueOf(member));
  return value;
}

/** A mapping's own keys win, then those of earlier sources. */
function merge(source: Entry, members: Map<string, Entry>): void {
  if (!source.members || source.isList) {
    throw new Refusal(
      "invalid-syntax",
      "A merge key (<<) takes a mapping or a list of mappings.",
      "Give it an alias of a mapping.",
      source.offset,
    );
  }
  for (const [key, member] of source.members) {
    if (!members.has(key)) members.set(key, member);
  }
}
