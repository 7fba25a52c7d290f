import { suggestion } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import type { Operation } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import { isRecord } from "../../model/json.js";
import {
  UNKNOWN,
  unionOf,
  type Definitions,
  type Schema,
} from "../../model/schema.js";
import { resolve } from "../../model/walk.js";
import { queryParameter } from "../groups.js";
import { contentsOf, type Outcomes } from "../outcomes.js";
import {
  declaredProperties,
  itemSchema,
  plainSchemas,
  schemasAt,
} from "./bodies.js";
import type { BodyPath, Paging } from "./paging.js";

const STYLES = ["cursor", "offset", "page", "link"] as const;

/** Why a rule does not fit its operation. */
export interface Misfit {
  readonly cause: string;
  readonly mend: string;
}

function checkPath(
  field: string,
  path: BodyPath,
  bodies: readonly Schema[],
  definitions: Definitions,
): Misfit | undefined {
  for (const [depth, key] of path.entries()) {
    const holders = schemasAt(bodies, path.slice(0, depth), definitions);
    const names = declaredProperties(holders, definitions).map(
      ({ name }) => name,
    );
    if (names.includes(key)) continue;
    return {
      cause: `\`${field}\` names ${quoted(key)}, which the success body does not declare there`,
      mend: suggestion(
        key,
        names,
        "Give a dotted path of declared properties.",
      ),
    };
  }
  return undefined;
}

function checkList(
  path: BodyPath,
  bodies: readonly Schema[],
  definitions: Definitions,
): Misfit | undefined {
  const found = plainSchemas(schemasAt(bodies, path, definitions), definitions);
  if (found.some(({ kind }) => kind === "array")) return undefined;
  return {
    cause: `${path.length > 0 ? quoted(path.join(".")) : "the success body"} is not an array`,
    mend: "Set `items` to the dotted path of the list.",
  };
}

function firstPosition(
  schema: Schema,
  style: "offset" | "page",
  definitions: Definitions,
): number | bigint | string {
  const facts = factsOf(definitions);
  const target = resolve(schema, definitions);
  const stated = Number(
    schema.notes?.default ??
      target.notes?.default ??
      (target.kind === "number" ? target.minimum : undefined),
  );
  const usual = style === "page" ? 1 : 0;
  const first = stated === 0 || stated === 1 ? stated : usual;
  if (facts.isRevived(schema)) return BigInt(first);
  return facts.types(schema).includes("number") ? first : `${first}`;
}

/** Reads a rule, as the options or the spec write it, against an operation. */
export function fitRule(
  rule: unknown,
  operation: Operation & Outcomes,
  definitions: Definitions,
): Paging | Misfit {
  const fields = isRecord(rule) ? rule : {};
  const text = (key: string): string =>
    typeof fields[key] === "string" ? fields[key] : "";
  const pathOf = (key: string): string[] =>
    text(key) === "" ? [] : text(key).split(".");
  const style = STYLES.find((name) => name === fields["style"]);
  if (!style) {
    return {
      cause: "it has no known `style`",
      mend: `Set it to one of: ${STYLES.join(", ")}.`,
    };
  }
  const bodies = contentsOf(operation.successes)
    .filter(({ format }) => format === "json")
    .map(({ schema }) => schema);
  if (bodies.length === 0) {
    return {
      cause: "the operation has no JSON success body",
      mend: "Declare one, or remove the rule.",
    };
  }
  const items = pathOf("items");
  const misfit =
    checkPath("items", items, bodies, definitions) ??
    checkList(items, bodies, definitions);
  if (misfit) return misfit;
  const item = unionOf(
    bodies.map((body) => itemSchema(body, items, definitions) ?? UNKNOWN),
  );
  if (style === "link") return { style, items, item };

  const parameter = text("parameter");
  const schema = queryParameter(operation, parameter)?.schema;
  if (!schema) {
    return {
      cause: `the operation has no query parameter ${quoted(parameter)}`,
      mend: suggestion(
        parameter,
        operation.parameters
          .filter((one) => one.in === "query")
          .map(({ name }) => name),
        "Set `parameter` to the one that picks the page.",
      ),
    };
  }
  if (style !== "cursor") {
    const first = firstPosition(schema, style, definitions);
    return { style, parameter, first, items, item };
  }
  const next = pathOf("next");
  if (next.length === 0) {
    return {
      cause: "it has no `next`",
      mend: "Set it to the dotted path of the next cursor in the body.",
    };
  }
  const paging = { style, parameter, next, items, item };
  return checkPath("next", next, bodies, definitions) ?? paging;
}
