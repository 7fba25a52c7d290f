// A refusal in the shape that the spec gives it, as far as that asks only for what a refusal knows.
import { source } from "../../kit/printers/data-printer.js";
import {
  alternativesOf,
  itemOf,
  propertiesOf,
  schemasOfKind,
  type Alternative,
} from "../../model/alternatives.js";
import type { ApiResponse } from "../../model/api.js";
import { writtenWireCheck } from "../../model/checks/evaluate.js";
import type { Definitions, Schema } from "../../model/schema.js";
import {
  REFUSAL_TITLES,
  type RefusalBody,
} from "../../runtime/server/refusal.js";
import { braces } from "../../kit/text/syntax.js";
import { valueKey } from "../../kit/text/literals.js";
import type { LiteralPrinter } from "./literals.js";

const HOLDS_DETAIL =
  /^(error_?)?(message|msg|description|detail|reason)s?$|^errors?$/i;
const HOLDS_STATUS = /^(error|status|http)?_?(code|status)$/i;
const HOLDS_SUCCESS = /^(ok|success)$/i;
const MOST_DEPTH = 3;

/** What a refusal knows: sample values, or the code that reads them. */
interface Known {
  readonly title: unknown;
  readonly detail: unknown;
  readonly status: unknown;
  readonly statusText: unknown;
  /** What is sent has the names of the wire, and what is checked those of `fieldNames`. */
  readonly isSent?: true;
}

const IN_CODE: Known = {
  isSent: true,
  title: source(() => "problem.title"),
  detail: source(() => "problem.detail"),
  status: source(() => "problem.status"),
  statusText: source(() => "`${problem.status}`"),
};

class Filler {
  private readonly definitions: Definitions;
  private readonly known: Known;
  /** Whether an optional member is filled too, where it would hold the detail. */
  private readonly fillsOptional: boolean;

  constructor(definitions: Definitions, known: Known, fillsOptional: boolean) {
    this.fillsOptional = fillsOptional;
    this.definitions = definitions;
    this.known = known;
  }

  /** A member that we know nothing of is `undefined`. */
  members(
    object: Alternative,
    path: readonly string[] = [],
  ): Record<string, unknown> {
    const wireNames = new Map(
      schemasOfKind(object, "object").flatMap((part) => [
        ...(part.wireNames ?? []),
      ]),
    );
    const entries = propertiesOf(object)
      .filter(
        ({ name, required }) =>
          required || (this.fillsOptional && HOLDS_DETAIL.test(name)),
      )
      .map(({ name, schema }) => {
        const key = (this.known.isSent && wireNames.get(name)) || name;
        return [key, this.value(schema, [...path, key])];
      });
    return Object.fromEntries(entries);
  }

  private value(schema: Schema, path: readonly string[]): unknown {
    const name = path.at(-1)!;
    const { title, detail, status, statusText } = this.known;
    const [first, ...others] = alternativesOf(schema, this.definitions).filter(
      ({ value, open }) => value !== null && !open,
    );
    if (path.length > MOST_DEPTH) return undefined;
    switch (first?.kind) {
      case "literal":
        if (others.length === 0) return first.value;
        return HOLDS_SUCCESS.test(name) ? false : undefined;
      case "number":
        return HOLDS_STATUS.test(name) ? status : undefined;
      case "string":
      case "unknown":
        if (name === "title") return title;
        if (HOLDS_STATUS.test(name)) return statusText;
        return HOLDS_DETAIL.test(name) ? detail : undefined;
      case "array":
        return path.some((key) => HOLDS_DETAIL.test(key))
          ? [this.value(itemOf(first, 0), [...path, "message"])]
          : undefined;
      case "object":
        return this.members(first, path);
      default:
        return undefined;
    }
  }
}

/** `undefined` where our problem details fit as they are, or where only `refuse` can know what the schema asks for. */
export function refusalBodyOf(
  response: ApiResponse,
  printer: LiteralPrinter,
): RefusalBody | undefined {
  const status = Number(
    String(response.status).replace("XX", "00").replace("default", "400"),
  );
  const title = REFUSAL_TITLES[status];
  const schema = response.contents.find(
    ({ format }) => format === "json",
  )?.schema;
  if (!title || !schema) return undefined;

  const { definitions } = printer.module.plan.api;
  const check = writtenWireCheck(schema, definitions);
  const issues = [{ message: title, path: ["body"], keyword: "type" }];
  const problem = { title, status, detail: "The request is refused.", issues };
  // A body that fits but tells the caller nothing is no gain.
  const serves = (body: object): boolean => {
    const text = JSON.stringify(body);
    return text.includes(problem.detail) && check(JSON.parse(text));
  };
  const object = alternativesOf(schema, definitions).find(
    ({ kind }) => kind === "object",
  );
  if (!object || serves(problem)) return undefined;

  for (const fillsOptional of [false, true]) {
    const membersOf = (known: Known): Record<string, unknown> =>
      new Filler(definitions, known, fillsOptional).members(object);
    const sample = membersOf({ ...problem, statusText: `${status}` });
    const isOpen = serves({ ...problem, ...sample });
    if (!isOpen && !serves(sample)) continue;
    return source((subject) => {
      const members = Object.entries(membersOf(IN_CODE)).map(
        ([key, value]) => `${valueKey(key)}: ${printer.print(value, subject)}`,
      );
      return `(problem) => (${braces([isOpen && "...problem", ...members])})`;
    });
  }
  return undefined;
}
