import { suggestion } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { Operation, Pagination } from "../../model/api.js";
import { isRecord } from "../../model/json.js";
import type { Definitions, Schema } from "../../model/schema.js";
import type { ReadSettings } from "../../options.js";
import type { Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";

const STYLES = ["cursor", "offset", "page", "link"] as const;

/** Why a rule does not fit its operation. */
interface Misfit {
  readonly cause: string;
  readonly mend: string;
}

/** The plain schemas that a schema is made of. */
function partsOf(
  schemas: readonly Schema[],
  definitions: Definitions,
): Schema[] {
  const parts = new Set(schemas);
  for (const part of parts) {
    if (part.kind === "ref") parts.add(definitions.get(part.id)!.schema);
    else if ("members" in part) part.members.forEach((one) => parts.add(one));
  }
  return [...parts].filter(
    (part) => part.kind !== "ref" && !("members" in part),
  );
}

/** Checks that a dotted path leads into the body and, for `items`, to an array. */
function checkPath(
  field: "items" | "next",
  path: readonly string[],
  body: Schema,
  definitions: Definitions,
): Misfit | undefined {
  let parts = partsOf([body], definitions);
  const propertiesOf = (): { name: string; schema: Schema }[] =>
    parts.flatMap((part) => (part.kind === "object" ? part.properties : []));
  for (const step of path) {
    const properties = propertiesOf();
    const found = properties.filter(({ name }) => name === step);
    if (found.length === 0) {
      return {
        cause: `\`${field}\` names ${quoted(step)}, which the success body does not declare there`,
        mend: suggestion(
          step,
          properties.map(({ name }) => name),
          "Give a dotted path of declared properties.",
        ),
      };
    }
    parts = partsOf(
      found.map(({ schema }) => schema),
      definitions,
    );
  }
  if (field === "next" || parts.some(({ kind }) => kind === "array"))
    return undefined;
  return {
    cause: `${path.length > 0 ? quoted(path.join(".")) : "the success body"} is not an array`,
    mend: "Set `items` to the dotted path of the list.",
  };
}

function readRule(
  rule: unknown,
  operation: Operation,
  definitions: Definitions,
): Pagination | Misfit {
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
  const isSuccess = ({ status }: Operation["responses"][number]): boolean =>
    /^2/.test(`${status}`);
  const successes = operation.responses.filter(isSuccess);
  const body = (
    successes.length > 0
      ? successes
      : operation.responses.filter(({ status }) => status === "default")
  )
    .flatMap(({ contents }) => contents)
    .find(({ format }) => format === "json")?.schema;
  if (!body) {
    return {
      cause: "the operation has no JSON success body",
      mend: "Declare one, or remove the rule.",
    };
  }
  const [items, next, parameter] = [
    pathOf("items"),
    pathOf("next"),
    text("parameter"),
  ];
  const misfit = checkPath("items", items, body, definitions);
  if (misfit || style === "link") return misfit ?? { style: "link", items };
  const names = operation.parameters
    .filter((one) => one.in === "query")
    .map(({ name }) => name);
  if (!names.includes(parameter)) {
    return {
      cause: `the operation has no query parameter ${quoted(parameter)}`,
      mend: suggestion(
        parameter,
        names,
        "Set `parameter` to the one that picks the page.",
      ),
    };
  }
  if (style !== "cursor") return { style, parameter, items };
  if (next.length === 0) {
    return {
      cause: "it has no `next`",
      mend: "Set it to the dotted path of the next cursor in the body.",
    };
  }
  return (
    checkPath("next", next, body, definitions) ?? {
      style,
      parameter,
      items,
      next,
    }
  );
}

/** A misfit in the options is the user's own, and an error. Other tools give `x-pagination` other forms. */
export function lowerPagination(
  operation: Operation,
  extension: SpecNode,
  { pagination: rules }: ReadSettings,
  definitions: Definitions,
  { report }: Context,
): Pagination | undefined {
  const { id, method, path } = operation;
  const key = [id, `${method} ${path}`].find(
    (name) => name && Object.hasOwn(rules, name),
  );
  if (!key && !extension.value) return undefined;
  const outcome = readRule(
    key ? rules[key] : extension.value,
    operation,
    definitions,
  );
  if ("style" in outcome) return outcome;
  report({
    code: key ? "invalid-pagination" : "ignored-pagination",
    at: key ? operation.at : extension,
    message: key
      ? `The pagination option for ${quoted(key)} does not fit: ${outcome.cause}.`
      : `x-pagination is ignored: ${outcome.cause}.`,
    mend: outcome.mend,
  });
  return undefined;
}

export function checkPaginationKeys(
  endpoints: readonly Endpoint[],
  { pagination }: ReadSettings,
  { spec, report }: Context,
): void {
  const known = endpoints.flatMap(({ id, method, item }) =>
    [id ?? [], `${method} ${item.key}`].flat(),
  );
  for (const key of Object.keys(pagination)) {
    if (known.includes(key)) continue;
    report({
      code: "invalid-pagination",
      at: spec.root.get("paths"),
      message: `The pagination option names ${quoted(key)}, and no operation has that id.`,
      mend: suggestion(
        key,
        known,
        "Use the id as the spec writes it, or a method and path such as `GET /pets`.",
      ),
    });
  }
}
