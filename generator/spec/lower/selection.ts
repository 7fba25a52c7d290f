import { suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { OperationFilter, ReadSettings } from "../../project/options.js";
import type { Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";

type FilterField = keyof OperationFilter;

const FILTER_FIELDS: Record<
  FilterField,
  { noun: string; of(endpoint: Endpoint): readonly string[] }
> = {
  tags: { noun: "tag", of: ({ tags }) => tags },
  operations: {
    noun: "operation id",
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

function matching(
  option: "include" | "exclude",
  filter: OperationFilter | readonly string[],
  endpoints: readonly Endpoint[],
  { spec, report }: Context,
): Set<Endpoint> {
  const entries = Array.isArray(filter)
    ? filter.map((text: string) => ({ text, fields: ALL_FIELDS }))
    : ALL_FIELDS.flatMap((field) =>
        ((filter as OperationFilter)[field] ?? []).map((text) => ({
          text,
          fields: [field],
        })),
      );
  return new Set(
    entries.flatMap(({ text, fields }) => {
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
      if (matches.length > 0) return matches;
      const known = fields.flatMap((field) =>
        endpoints.flatMap(FILTER_FIELDS[field].of),
      );
      report({
        code: "unmatched-filter",
        at: spec.root.get("paths"),
        message: `The ${option} entry ${quoted(text)} matches no ${fields.map((field) => FILTER_FIELDS[field].noun).join(" or ")}.`,
        mend: suggestion(text, known, "Correct the entry, or remove it."),
      });
      return [];
    }),
  );
}

/** The endpoints that `include` keeps and `exclude` does not drop. */
export function select(
  endpoints: readonly Endpoint[],
  { include, exclude = [] }: ReadSettings,
  context: Context,
): Endpoint[] {
  const kept = include && matching("include", include, endpoints, context);
  const dropped = matching("exclude", exclude, endpoints, context);
  return endpoints.filter(
    (endpoint) => (kept?.has(endpoint) ?? true) && !dropped.has(endpoint),
  );
}
