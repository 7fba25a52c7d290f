import { holdsOwnScalars } from "../../model/revival.js";
import { suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { Operation } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import { isRecord } from "../../support/json.js";
import {
  UNKNOWN,
  unionOf,
  withoutNull,
  type Definitions,
  type Schema,
} from "../../model/schema.js";
import { resolve } from "../../model/walk.js";
import { queryParameter } from "../groups.js";
import type { Outcomes } from "../outcomes.js";
import {
  declaredProperties,
  isList,
  itemSchema,
  pageSchemas,
  requestSchemas,
  schemasAt,
} from "./bodies.js";
import {
  PAGING_STYLES,
  type Paging,
  type PagingStyle,
  type Path,
} from "./paging.js";

/** Why a rule does not fit its operation. */
export class Misfit extends Error {
  readonly mend: string;

  constructor(cause: string, mend: string) {
    super(cause);
    this.mend = mend;
  }
}

/** The first page or offset, where a parameter's default or minimum states it. */
export function statedFirst(
  schema: Schema,
  definitions: Definitions,
): number | undefined {
  const target = resolve(withoutNull(schema) ?? schema, definitions);
  const stated =
    schema.notes?.default ??
    target.notes?.default ??
    (target.kind === "number" ? target.minimum : undefined);
  return [0, 1].find((first) => first === Number(stated));
}

/** Reads one rule against one operation. Each method throws a `Misfit` where they disagree. */
class RuleReader {
  private readonly rule: Readonly<Record<string, unknown>>;
  private readonly operation: Operation;
  private readonly pages: readonly Schema[];
  private readonly definitions: Definitions;

  constructor(
    rule: unknown,
    operation: Operation & Outcomes,
    definitions: Definitions,
  ) {
    this.rule = isRecord(rule) ? rule : {};
    this.operation = operation;
    this.pages = pageSchemas(operation);
    this.definitions = definitions;
  }

  read(): Paging {
    const { pages, definitions } = this;
    const style = PAGING_STYLES.find((name) => name === this.rule["style"]);
    if (!style) {
      throw new Misfit(
        "it has no known `style`",
        `Set it to one of: ${PAGING_STYLES.join(", ")}.`,
      );
    }
    if (pages.length === 0) {
      throw new Misfit(
        "the operation has no JSON success body",
        "Declare one, or remove the rule.",
      );
    }
    const items = this.path("items") ?? [];
    if (!isList(schemasAt(pages, items, definitions), definitions)) {
      throw new Misfit(
        `${items.length > 0 ? quoted(items.join(".")) : "the success body"} is not an array`,
        "Set `items` to the dotted path of the list.",
      );
    }
    const item = unionOf(
      pages.map((page) => itemSchema(page, items, definitions) ?? UNKNOWN),
    );
    return { ...this.style(style), items, hasMore: this.path("hasMore"), item };
  }

  private style(style: Paging["style"]): PagingStyle {
    if (style === "link") return { style };
    if (style === "url") return { style, next: this.next("URL") };
    const { parameter, schema } = this.parameter();
    if (style === "cursor")
      return { style, parameter, next: this.next("cursor") };
    const pageCount = style === "page" ? this.path("pageCount") : undefined;
    return { style, parameter, ...this.first(style, schema), pageCount };
  }

  private text(field: string): string {
    const value = this.rule[field];
    return typeof value === "string" ? value : "";
  }

  /** The path that a field gives into the success body. A name such as `@odata.nextLink` may hold a dot. */
  private path(field: string): Path | undefined {
    if (this.text(field) === "") return undefined;
    const path: string[] = [];
    let key = "";
    for (const part of this.text(field).split(".")) {
      key = key === "" ? part : `${key}.${part}`;
      if (schemasAt(this.pages, [...path, key], this.definitions).length === 0)
        continue;
      path.push(key);
      key = "";
    }
    if (key === "") return path;
    const [unknown = ""] = key.split(".");
    const holders = schemasAt(this.pages, path, this.definitions);
    throw new Misfit(
      `\`${field}\` names ${quoted(unknown)}, which the success body does not declare there`,
      suggestion(
        unknown,
        declaredProperties(holders, this.definitions).map(({ name }) => name),
        "Give a dotted path of declared properties.",
      ),
    );
  }

  private next(what: string): Path {
    const next = this.path("next");
    if (next) return next;
    throw new Misfit(
      "it has no `next`",
      `Set it to the dotted path of the next ${what} in the body.`,
    );
  }

  /** Where the rule does not say, a query parameter comes before a field of the request body. */
  private parameter(): { parameter: Path; schema: Schema } {
    const { operation, definitions } = this;
    const [name, location] = [this.text("parameter"), this.text("in")];
    const inQuery = location !== "body" && queryParameter(operation, name);
    if (inQuery) return { parameter: ["query", name], schema: inQuery.schema };
    const bodies = location === "query" ? [] : requestSchemas(operation);
    const [inBody] = schemasAt(bodies, name.split("."), definitions);
    if (inBody)
      return { parameter: ["body", ...name.split(".")], schema: inBody };
    const known = [
      ...operation.parameters.filter((one) => one.in === "query"),
      ...declaredProperties(bodies, definitions),
    ];
    const searched = [
      location !== "body" && "query parameter",
      (location === "body" || bodies.length > 0) && "body field",
    ];
    throw new Misfit(
      `the operation has no ${searched.filter(Boolean).join(" or ")} ${quoted(name)}`,
      suggestion(
        name,
        known.map((one) => one.name),
        "Set `parameter` to the one that picks the page.",
      ),
    );
  }

  private first(
    style: "offset" | "page",
    schema: Schema,
  ): { first: number | bigint | string; mayCountFromZero: boolean } {
    const facts = factsOf(this.definitions);
    if (holdsOwnScalars(schema, this.definitions)) {
      throw new Misfit(
        "its parameter has one of the `scalars`, which a client cannot count up",
        "Give the scalar by the name of a schema that this parameter does not use.",
      );
    }
    const stated =
      [0, 1].find((value) => value === this.rule["first"]) ??
      statedFirst(schema, this.definitions);
    const first = stated ?? (style === "page" ? 1 : 0);
    const plain = facts.types(schema).includes("number") ? first : `${first}`;
    return {
      first: facts.isRevived(schema) ? BigInt(first) : plain,
      mayCountFromZero: stated === undefined && style === "page",
    };
  }
}

/** Reads a rule, as the options or the spec write it, against an operation. */
export function fitRule(
  rule: unknown,
  operation: Operation & Outcomes,
  definitions: Definitions,
): Paging | Misfit {
  try {
    return new RuleReader(rule, operation, definitions).read();
  } catch (error) {
    if (error instanceof Misfit) return error;
    throw error;
  }
}
