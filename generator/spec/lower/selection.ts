import { suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { OperationFilter, ReadSettings } from "../../project/options.js";
import { besideUsed } from "../../support/include-used.js";
import type { Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";
import { functionNamesOf, type FunctionNamer } from "./function-names.js";

type FilterField = keyof OperationFilter;

const FILTER_FIELDS: Record<
  FilterField,
  { noun: string; of(endpoint: Endpoint): readonly string[] }
> = {
  tags: { noun: "tag", of: ({ tags }) => tags },
  operations: {
    noun: "operation",
    of: ({ operation }) => [operation.get("operationId").text ?? []].flat(),
  },
  paths: { noun: "path", of: ({ item }) => [item.key] },
};
const ALL_FIELDS = Object.keys(FILTER_FIELDS) as FilterField[];

/** `*` stands for one segment or a part of one, and `**` for any number of segments. */
function globOf(text: string): RegExp {
  const source = text.replace(/\/\*\*(?=\/|$)|\*+|[^\w\s]/g, (part) => {
    if (part === "/**") return "(?:/.*)?";
    if (part.startsWith("*")) return part === "*" ? "[^/]*" : ".*";
    return `\\${part}`;
  });
  return new RegExp(`^${source}$`);
}

/** The endpoints that a filter matches, each with its function's name if that is what matched. */
function matching(
  option: "include" | "exclude",
  filter: OperationFilter | readonly string[],
  endpoints: readonly Endpoint[],
  functionNames: () => ReadonlyMap<Endpoint, string>,
  { spec, report }: Context,
): Map<Endpoint, string | undefined> {
  const entries = Array.isArray(filter)
    ? filter.map((text: string) => ({ text, fields: ALL_FIELDS }))
    : ALL_FIELDS.flatMap((field) =>
        ((filter as OperationFilter)[field] ?? []).map((text) => ({
          text,
          fields: [field],
        })),
      );
  const found = entries.flatMap(
    ({ text, fields }): [Endpoint, string | undefined][] => {
      const glob = globOf(text);
      const matches = endpoints.filter((endpoint) =>
        fields.some((field) =>
          FILTER_FIELDS[field]
            .of(endpoint)
            .some((value) =>
              field === "paths" ? glob.test(value) : value === text,
            ),
        ),
      );
      if (matches.length > 0)
        return matches.map((endpoint) => [endpoint, undefined]);
      const names = fields.includes("operations") ? [...functionNames()] : [];
      const named = names.filter(([, name]) => name === text);
      if (named.length > 0) return named;
      const known = [
        ...fields.flatMap((field) =>
          endpoints.flatMap(FILTER_FIELDS[field].of),
        ),
        ...names.map(([, name]) => name),
      ];
      report({
        code: "unmatched-filter",
        at: spec.root.get("paths"),
        message: `The ${option} entry ${quoted(text)} matches no ${fields.map((field) => FILTER_FIELDS[field].noun).join(" or ")}.`,
        mend: suggestion(text, known, "Correct the entry, or remove it."),
      });
      return [];
    },
  );
  return new Map([...found, ...found.filter(([, name]) => name)]);
}

/** The endpoints that `include` keeps and `exclude` does not drop. `"used"` keeps all, since it chooses by the names of the plan. */
export function select(
  calls: readonly Endpoint[],
  webhooks: readonly Endpoint[],
  { include, exclude = [] }: ReadSettings,
  namer: FunctionNamer,
  context: Context,
): { calls: Endpoint[]; webhooks: Endpoint[] } {
  let names: Map<Endpoint, string> | undefined;
  const functionNames = (): Map<Endpoint, string> =>
    (names ??= functionNamesOf(calls, namer, context));
  const all = [...calls, ...webhooks];
  const beside = besideUsed(include);
  const filter = beside ?? include;
  const kept =
    typeof filter !== "object"
      ? undefined
      : matching("include", filter, all, functionNames, context);
  const dropped = matching("exclude", exclude, all, functionNames, context);
  if (beside) {
    const marked = (endpoints: readonly Endpoint[]): Endpoint[] =>
      endpoints
        .filter((one) => !dropped.has(one))
        .map((one) => ({ ...one, isListed: kept?.has(one) }));
    return { calls: marked(calls), webhooks: marked(webhooks) };
  }
  const isChosen = (endpoint: Endpoint): boolean =>
    (kept?.has(endpoint) ?? true) && !dropped.has(endpoint);
  if (kept && !all.some(isChosen)) {
    context.report({
      code: "unmatched-filter",
      at: context.spec.root.get("paths"),
      message:
        "The include option selects nothing, so the client would be empty.",
      mend: "Give it a tag, an operation's id, a function's name or a path that `exclude` does not drop.",
      isError: true,
    });
  }
  return {
    calls: calls
      .filter(isChosen)
      .map((call) => ({ ...call, chosenAs: kept?.get(call) })),
    webhooks: webhooks.filter(isChosen),
  };
}
