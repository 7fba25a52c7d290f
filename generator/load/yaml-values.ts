import type { Alias, ParsedNode, Scalar, YAMLMap } from "yaml";
import { isRecord } from "../model/json.js";
import { LIMITS, tooDeep } from "./limits.js";
import {
  duplicateKey,
  Refusal,
  setMember,
  type Outline,
  type Parsed,
  type TextFault,
} from "./parsed.js";

/** A value with its outline. Entries share values where the text has aliases. */
interface Entry extends Outline {
  readonly value: unknown;
  readonly members?: Map<string, Entry>;
  /** How an unquoted number or boolean is written: `1.10`. */
  readonly source?: string;
}

/** Keywords whose values have the type of their schema. */
const VALUE_KEYWORDS = ["enum", "const", "default", "example", "examples"];
/** Where OpenAPI wants text and authors write numbers. */
const TEXT_PLACES =
  /^(openapi|swagger|overlay|info\/(version|title))$|(^|\/)servers\/\d+\/variables\/[^/]+\/(default|enum\/\d+)$/;

function holdsOnlyText(type: unknown): boolean {
  const types = [type].flat();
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
    return { value: entry.value, outline: entry, warnings: this.#warnings };
  }

  #entry(node: ParsedNode | null, offset: number): Entry {
    if (!node) return { offset, value: null };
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
      return { offset, value };
    }
    const isText = TEXT_PLACES.test(this.#path.join("/"));
    return isText ? { offset, value: source } : { offset, value, source };
  }

  #mapping(node: YAMLMap.Parsed, offset: number): Entry {
    const members = new Map<string, Entry>();
    const merged: Entry[] = [];
    for (const pair of node.items) {
      const [start, end] = pair.key.range;
      const { value, source = value } = this.#entry(pair.key, start);
      const written = this.#text.slice(start, end);
      const key = typeof source === "string" ? source : written;
      const member = this.#member(key, pair.value, start);
      if (written === "<<") {
        const isList = Array.isArray(member.value);
        merged.push(...(isList ? member.members!.values() : [member]));
        continue;
      }
      if (members.has(key)) this.#warnings.push(duplicateKey(key, start));
      members.set(key, member);
    }
    for (const source of merged) merge(source, members);
    if (holdsOnlyText(members.get("type")?.value)) this.#restoreText(members);
    return collection(false, members, offset);
  }

  /** Under `type: string`, `1.10` and `007` are the text that the author wrote. */
  #restoreText(schema: Map<string, Entry>): void {
    const asText = (entry: Entry): Entry => {
      const { source, offset } = entry;
      if (source === undefined) return entry;
      this.#warnings.push({
        code: "unquoted-string",
        message: `In YAML, ${source} is a ${typeof entry.value}, but the type is string. This example, default or listed value is read as text.`,
        mend: `Write "${source}", or change the type.`,
        offset,
      });
      return { offset, value: source };
    };
    for (const keyword of VALUE_KEYWORDS) {
      const entry = schema.get(keyword);
      if (!entry) continue;
      if (!Array.isArray(entry.value)) schema.set(keyword, asText(entry));
      else {
        const items = mapValues(entry.members!, asText);
        schema.set(keyword, collection(true, items, entry.offset));
      }
    }
  }

  #expand({ source: name, range: [offset] }: Alias.Parsed): Entry {
    const anchored = this.#anchors.get(name);
    if (anchored) return this.#copy(anchored, this.#path.length, offset);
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

  /** Each alias gets a copy, so that an overlay that changes one leaves the others alone. */
  #copy(entry: Entry, depth: number, alias: number): Entry {
    const { value, members, offset } = entry;
    const aliased = this.#aliased;
    aliased.values += 1;
    if (typeof value === "string") aliased.characters += value.length;
    if (depth > LIMITS.nesting) throw tooDeep(alias);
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
    if (!members) return entry;
    const copies = mapValues(members, (member) =>
      this.#copy(member, depth + 1, alias),
    );
    return collection(Array.isArray(value), copies, offset);
  }
}

function mapValues(
  members: Map<string, Entry>,
  change: (member: Entry) => Entry,
): Map<string, Entry> {
  const changed = new Map<string, Entry>();
  for (const [key, member] of members) changed.set(key, change(member));
  return changed;
}

function collection(
  isList: boolean,
  members: Map<string, Entry>,
  offset: number,
): Entry {
  const value = isList ? [] : {};
  for (const [key, member] of members) setMember(value, key, member.value);
  return { offset, value, members };
}

/** A mapping's own keys win, then those of earlier sources. */
function merge(source: Entry, members: Map<string, Entry>): void {
  if (!isRecord(source.value)) {
    throw new Refusal(
      "invalid-syntax",
      "A merge key (<<) takes a mapping or a list of mappings.",
      "Give it an alias of a mapping.",
      source.offset,
    );
  }
  for (const [key, member] of source.members!) {
    if (!members.has(key)) members.set(key, member);
  }
}
