import { quoted } from "../../../../support/diagnostics/printable.js";
import { compact, SCHEMAS, type BodyRole, type Fields } from "../fragment.js";
import { freeName, keyOf } from "../names.js";
import type { Page, Section } from "../page.js";
import { bulletsOf, proseOf, unescaped } from "./bullets.js";
import { SchemaReader } from "./schemas.js";

export function headingOf(page: Page, { heading }: Section): string {
  return unescaped(page.markdownOf(heading.children))
    .replace(/\s+/g, " ")
    .replace(/^`(.*)`$/, "$1");
}

/** The named schemas of one endpoint: those under the heading `Types`, and its bodies. */
export class Types {
  readonly schemas = new Map<string, Fields>();
  readonly unnamed = new Map<string, BodyRole>();
  readonly reader: SchemaReader;
  readonly #keys = new Map<string, string>();

  constructor(page: Page, sections: readonly Section[]) {
    const definitions = new Map<string, Section>();
    for (const section of sections) {
      const name = headingOf(page, section);
      if (this.#keys.has(name)) {
        page.warn(
          section.heading,
          "ambiguous-page",
          `The page defines ${quoted(name)} twice. The first definition is used.`,
          "Check which of them each field means.",
        );
        continue;
      }
      const key = freeName([keyOf(name)], definitions);
      this.#keys.set(name, key);
      definitions.set(key, section);
    }
    this.reader = new SchemaReader(page, this.#keys);
    for (const [key, { heading, blocks }] of definitions) {
      const bullets = bulletsOf(page, blocks);
      const schema = compact({
        description: proseOf(page, blocks),
        ...(bullets.length > 0
          ? this.reader.ofList(bullets)
          : this.reader.ofUndefined(key, heading)),
      });
      this.schemas.set(key, page.mark(schema, heading));
    }
  }

  has(name: string): boolean {
    return this.#keys.has(name);
  }

  /** Makes a component of a body that is an object, and refers to it. `role` marks a name that is not the page's. */
  nameBody(schema: Fields, name: string, role?: BodyRole): Fields {
    if (!schema.properties && !schema.oneOf) return schema;
    const key = freeName([keyOf(name), `${keyOf(name)}Body`], this.schemas);
    this.schemas.set(key, schema);
    if (role) this.unnamed.set(key, role);
    return { $ref: SCHEMAS + key };
  }
}
