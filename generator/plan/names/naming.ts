import { inspect } from "node:util";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { Location } from "../../support/diagnostics/location.js";
import type { NameFunctions } from "../../project/option-values.js";
import type { ReadSettings } from "../../project/options.js";
import { isIdentifier, withWholePlurals } from "../../support/words.js";
import type { Wish } from "./allotter.js";
import type { Subject } from "./base-names.js";
import { shortTag } from "./short-functions.js";
import { isTypeKeyword } from "./wishes.js";

/** What the `names` option asks for. */
export class Naming {
  readonly isShort: boolean;
  private readonly functions: NameFunctions;
  private readonly renamed = new Set<Subject>();
  /** Where a fault is reported for a schema that has no place of its own. */
  private readonly root: Location;
  private readonly report: Report;

  constructor({ names = {} }: ReadSettings, root: Location, report: Report) {
    this.functions = names === "short" ? { base: names } : names;
    this.isShort = this.functions.base === "short";
    this.root = root;
    this.report = report;
  }

  /** A name, ready to be split into words. */
  readonly spellName = (name: string): string =>
    this.isShort ? withWholePlurals(name) : name;

  /** The same for a tag. */
  readonly spellTag = (tag: string): string =>
    this.isShort ? shortTag(tag) : tag;

  mayHaveRenamed(subject: Subject): boolean {
    return this.isShort || this.renamed.has(subject);
  }

  /** The wish, led by the name that the user's function gives. That name goes before all of the spec's. */
  decide(subject: Subject, wish: Wish): Wish {
    const usual = wish.choices[0]!;
    const at = ("method" in subject ? subject : subject.schema).at ?? this.root;
    const name =
      ("method" in subject ? subject.chosenAs : undefined) ??
      this.ask(subject, usual, at);
    if (name === undefined || name === usual) return wish;
    this.renamed.add(subject);
    return {
      rank: -1,
      key: wish.key,
      choices: [name, ...wish.choices],
      onRenamed: (given) =>
        this.report({
          code: "renamed",
          at,
          message: `The names option asks for ${quoted(name)}, which is reserved or taken, so this is exported as ${quoted(given)}.`,
          mend: "Return another name for it.",
        }),
    };
  }

  private ask(
    subject: Subject,
    usual: string,
    at: Location,
  ): string | undefined {
    const isType = !("method" in subject);
    const refuse = (fault: string): undefined => {
      this.report({
        code: "invalid-name",
        at,
        message: `For ${quoted(usual)}, names.${isType ? "schema" : "operation"} ${fault}.`,
        mend: "Return an identifier, or undefined to keep the name.",
      });
    };
    let name: unknown;
    try {
      name = this.call(subject, usual);
    } catch (error) {
      return refuse(`threw ${String(error)}`);
    }
    if (name === undefined) return undefined;
    return typeof name === "string" &&
      isIdentifier(name) &&
      !(isType && isTypeKeyword(name))
      ? name
      : refuse(`returned ${inspect(name, { depth: 0 })}`);
  }

  private call(subject: Subject, name: string): unknown {
    const { operation, schema } = this.functions;
    if (!("method" in subject))
      return schema?.(name, {
        id: subject.declared ? subject.name : undefined,
      });
    const { id, method, path, tags } = subject;
    return operation?.(name, { id, method, path, tags: [...tags] });
  }
}
