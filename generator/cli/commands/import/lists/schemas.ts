import type { Nodes } from "mdast";
import { quoted } from "../../../../support/diagnostics/printable.js";
import {
  compact,
  fieldsOf,
  listOf,
  SCHEMAS,
  type Fields,
} from "../fragment.js";
import type { Page } from "../page.js";
import {
  jsonValueOf,
  unescaped,
  type Bullet,
  type Field,
  type Tagged,
} from "./bullets.js";
import { isAny, orNull, primitiveOf, unionOf } from "../json-schema.js";
import { parsePhrase, wordsIn, type Term } from "./phrases.js";
import { unlessEmpty } from "../../../../support/collections.js";

const FLAGS = ["nullable", "deprecated"];

function ofKind<Kind extends Bullet["kind"]>(
  bullets: readonly Bullet[],
  kind: Kind,
): Extract<Bullet, { kind: Kind }>[] {
  return bullets.filter(
    (bullet): bullet is Extract<Bullet, { kind: Kind }> => bullet.kind === kind,
  );
}

/** Deals out what nested bullets describe to the words `object` or `enum` of a type, in order. */
function dealer(
  described: Fields[],
  words: number,
  open: Fields,
): () => Fields {
  if (described.length === words) return () => described.shift()!;
  // The bullets cannot be matched to the words, so each word may be any of them, or one that is not shown.
  const all = described.length < words ? [...described, open] : described;
  return () => structuredClone(unionOf(all));
}

/** Turns bullets into JSON Schema. */
export class SchemaReader {
  readonly #page: Page;
  /** The key in `components` of each type that has a heading. */
  readonly #keys: ReadonlyMap<string, string>;

  constructor(page: Page, keys: ReadonlyMap<string, string>) {
    this.#page = page;
    this.#keys = keys;
  }

  /** The list under a heading: fields, the values of an enum, variants, or types. */
  ofList(bullets: readonly Bullet[]): Fields {
    const hasFields = bullets.some(({ kind }) => kind === "field");
    const types = hasFields ? [] : ofKind(bullets, "plain");
    const others = bullets.filter((one) => hasFields || one.kind !== "plain");
    return unionOf([
      ...this.#objectsOf(others),
      ...this.#enumsOf(others),
      ...types.map((bullet) => this.#ofPlain(bullet)),
    ]);
  }

  /** A field's schema, without its description, which a parameter keeps elsewhere. */
  ofField(field: Field): Fields {
    for (const flag of field.flags.filter((flag) => !FLAGS.includes(flag))) {
      this.#page.skip(field.item, `The note ${quoted(flag)}`);
    }
    const schema = this.ofPhrase(field.type, field.children, field.item);
    const isNullable = field.flags.includes("nullable");
    return compact({
      ...(isNullable ? orNull(schema) : schema),
      default: this.#defaultOf(field, schema, isNullable),
    });
  }

  /** A type in words, with the bullets that describe its objects and enums. */
  ofPhrase(phrase: string, children: readonly Bullet[], at: Nodes): Fields {
    const terms: Term[] = this.#keys.has(phrase)
      ? [{ kind: "word", word: phrase }]
      : parsePhrase(phrase);
    const words = wordsIn(terms);
    if (
      words.length === 1 &&
      children.length > 0 &&
      !this.#isKnown(words[0]!)
    ) {
      // A name without a heading, whose definition is nested.
      return this.#ofTerms(terms, () => this.ofList(children), at);
    }
    const count = (word: string): number =>
      words.filter((one) => one === word).length;
    const [objects, enums] = [
      this.#objectsOf(children),
      this.#enumsOf(children),
    ];
    const isStray = (described: Fields[], word: string): boolean =>
      described.length > 0 && count(word) === 0;
    const isNamed = words.some((word) => this.#keys.has(word));
    if (!isNamed && (isStray(objects, "object") || isStray(enums, "enum"))) {
      this.#page.skip(children[0]!.item, `A list under ${quoted(phrase)}`);
    }
    if (enums.length < count("enum")) {
      this.#page.warn(
        at,
        "incomplete-page",
        "The page does not list the values of this enum, so any string is allowed.",
        "Add `enum` to the spec if you know them.",
      );
    }
    const nextObject = dealer(objects, count("object"), { type: "object" });
    const nextEnum = dealer(enums, count("enum"), { type: "string" });
    const ofWord = (word: string): Fields => {
      if (word === "object") return nextObject();
      return word === "enum" ? nextEnum() : this.#ofName(word, at);
    };
    return this.#ofTerms(terms, ofWord, at);
  }

  #ofTerms(
    terms: readonly Term[],
    ofWord: (word: string) => Fields,
    at: Nodes,
  ): Fields {
    const schemas = terms.flatMap((term): Fields[] => {
      if (term.kind === "word") return [ofWord(term.word)];
      const members = term.of.map((one) => this.#ofTerms([one], ofWord, at));
      const inner = unionOf(members);
      const container =
        term.kind === "list"
          ? { type: "array", items: inner }
          : { type: "object", additionalProperties: isAny(inner) || inner };
      if (!term.isAmbiguous) return [container];
      this.#page.warn(
        at,
        "ambiguous-page",
        `What follows \`or\` may be in the ${term.kind} or stand in its place. The spec allows both.`,
        "Remove the wrong reading from the `anyOf`.",
      );
      return [container, ...structuredClone(members.slice(1))];
    });
    return unionOf(schemas);
  }

  #isKnown(word: string): boolean {
    const isNested = word === "object" || word === "enum";
    return isNested || this.#keys.has(word) || primitiveOf(word) !== undefined;
  }

  #ofName(name: string, at: Nodes): Fields {
    const key = this.#keys.get(name);
    const schema = primitiveOf(name) ?? (key && { $ref: SCHEMAS + key });
    return schema || this.ofUndefined(name, at);
  }

  /** A type that the page names and does not describe. */
  ofUndefined(name: string, at: Nodes): Fields {
    this.#page.warn(
      at,
      "incomplete-page",
      `The page does not say what ${quoted(name)} is, so any value is allowed.`,
      "Write its schema into the spec if you know it.",
    );
    return {};
  }

  #isType(phrase: string): boolean {
    return wordsIn(parsePhrase(phrase)).every((word) => this.#isKnown(word));
  }

  /** A variant may be written `Label: Type`. */
  #withoutLabel(phrase: string): string {
    const type = phrase.replace(/^.+?: /, "").replace(/^`(.*)`$/, "$1");
    return !this.#isType(phrase) && this.#isType(type) ? type : phrase;
  }

  /** A type, or the label of a variant with its fields below. */
  #ofPlain({ code, rest, text, children, item }: Bullet): Fields {
    const isCode = code !== undefined && /^(—|$)/.test(rest);
    const phrase = isCode
      ? code
      : this.#withoutLabel(unescaped(text.replace(/ — .*/, "")));
    if (isCode || this.#isType(phrase) || children.length === 0)
      return this.ofPhrase(phrase, children, item);
    const variant = this.ofList(children);
    return isAny(variant) ? variant : { title: phrase, ...variant };
  }

  #enumsOf(bullets: readonly Bullet[]): Fields[] {
    return bullets.flatMap((bullet): Fields[] => {
      if (bullet.kind === "plain") return this.#enumsOf(bullet.children);
      if (bullet.kind !== "values") return [];
      if (bullet.values)
        return [{ type: "string", enum: [...new Set(bullet.values)] }];
      this.#page.skip(bullet.item, "This list of values");
      return [{ type: "string" }];
    });
  }

  /** The objects that bullets describe: one for fields and tagged variants, or one for each labelled variant. */
  #objectsOf(bullets: readonly Bullet[]): Fields[] {
    const [fields, tagged] = [
      ofKind(bullets, "field"),
      ofKind(bullets, "tagged"),
    ];
    const plain = ofKind(bullets, "plain");
    if (fields.length === 0 && tagged.length === 0) {
      return plain
        .filter(({ children }) => children[0]?.kind !== "values")
        .map((bullet) =>
          bullet.children.length > 0
            ? this.#ofPlain(bullet)
            : { type: "object" },
        );
    }
    for (const { item } of plain) this.#page.skip(item, "This bullet");
    const oneOf = unlessEmpty(tagged.map((variant) => this.#ofTagged(variant)));
    const shared = fields.length > 0 ? this.#ofFields(fields) : {};
    return [compact({ ...shared, oneOf })];
  }

  #ofFields(fields: readonly Field[]): Fields {
    const properties = new Map<string, Fields>();
    const required: string[] = [];
    for (const field of fields) {
      if (properties.has(field.name)) {
        this.#page.skip(field.item, `A second field ${quoted(field.name)}`);
        continue;
      }
      const schema = compact({
        description: field.description,
        ...this.ofField(field),
        deprecated: field.flags.includes("deprecated") || undefined,
      });
      properties.set(field.name, this.#page.mark(schema, field.item));
      if (field.required) required.push(field.name);
    }
    return compact({
      type: "object",
      required: unlessEmpty(required),
      properties: Object.fromEntries(properties),
    });
  }

  #ofTagged({ property, value, title, description, children }: Tagged): Fields {
    const rest = this.ofList(children);
    const others = Object.entries(fieldsOf(rest.properties));
    return compact({
      title,
      description,
      type: "object",
      ...rest,
      required: [...new Set([property, ...listOf(rest.required)])],
      properties: Object.fromEntries([
        [property, { type: "string", const: value }],
        ...others.filter(([name]) => name !== property),
      ]),
    });
  }

  /** A default is written without quotes, so its type decides whether `10` is text. */
  #defaultOf(field: Field, schema: Fields, isNullable: boolean): unknown {
    const { defaultText: text } = field;
    if (text === undefined) return undefined;
    if (text === "null" && isNullable) return null;
    if (schema.type === "string") return text;
    const value = jsonValueOf(text);
    if (value !== undefined) return value;
    if (schema.type === undefined) return text;
    this.#page.skip(field.item, `The default ${quoted(text)}`);
    return undefined;
  }
}
