import { suggestion } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import type { OperationFilter, ReadSettings } from "../../options.js";
import type { Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";

type Facet = keyof OperationFilter;

const FACETS: Record<
  Facet,
  { noun: string; of(endpoint: Endpoint): readonly string[] }
> = {
  tags: { noun: "tag", of: ({ tags }) => tags },
  operations: { noun: "operation id", of: ({ id }) => (id ? [id] : []) },
  paths: { noun: "path", of: ({ item }) => [item.key] },
};
const ALL_FACETS = Object.keys(FACETS) as Facet[];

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
    ? filter.map((text: string) => ({ text, facets: ALL_FACETS }))
    : ALL_FACETS.flatMap((facet) =>
        ((filter as OperationFilter)[facet] ?? []).map((text) => ({
          text,
          facets: [facet],
        })),
      );
  return new Set(
    entries.flatMap(({ text, facets }) => {
      const glob = globOf(text);
      const matches = endpoints.filter((endpoint) =>
        facets.some((facet) =>
          FACETS[facet]
            .of(endpoint)
            .some((value) =>
              facet === "paths" ? glob.test(value) : value === text,
            ),
        ),
      );
      if (matches.length > 0) return matches;
      const known = facets.flatMap((facet) =>
        endpoints.flatMap(FACETS[facet].of),
      );
      report({
        code: "unmatched-filter",
        at: spec.root.get("paths"),
        message: `The ${option} entry ${quoted(text)} matches no ${facets.map((facet) => FACETS[facet].noun).join(" or ")}.`,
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
