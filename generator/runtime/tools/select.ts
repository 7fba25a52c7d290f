import { splits } from "./tool.js";
import type {
  CreateToolsOptions,
  Fixed,
  Tool,
  ToolFilter,
  ToolOptions,
} from "./types.js";

function namesOf({ name, operation }: Tool): string[] {
  return [name, operation!.name, ...operation!.tags];
}

function matches(tool: Tool, filter: ToolFilter): boolean {
  return typeof filter === "function"
    ? filter(tool.operation!)
    : namesOf(tool).some((name) => filter.includes(name));
}

/** A misspelt name would leave a tool on offer. */
function checkFilter(
  option: string,
  filter: ToolFilter | undefined,
  tools: readonly Tool[],
): void {
  if (typeof filter !== "object") return;
  const known = new Set(tools.flatMap(namesOf));
  const unknown = filter.find((name) => !known.has(name));
  if (unknown !== undefined)
    throw new TypeError(`${option} has "${unknown}", which is no tool or tag.`);
}

/** A misspelt name would leave the real argument to the model. */
function checkFixed(fixed: Fixed, tools: readonly Tool[]): void {
  const used = new Set(
    tools.flatMap((tool) => {
      const { groups, body } = splits.get(tool)!;
      const places = [...groups, { name: "body", fixed: body?.fixed ?? {} }];
      return places.flatMap((place) =>
        Object.keys(place.fixed).map((name) => `${place.name}.${name}`),
      );
    }),
  );
  for (const [place, values] of Object.entries(fixed)) {
    // A fixed header is sent whether it is declared or not.
    if (place === "headers") continue;
    for (const name of Object.keys(values ?? {})) {
      if (!used.has(`${place}.${name}`))
        throw new TypeError(`No operation has fixed.${place}.${name}.`);
    }
  }
}

export function selectTools<ApiClient>(
  client: ApiClient,
  options: CreateToolsOptions = {},
  factories: readonly ((client: ApiClient, options: ToolOptions) => Tool)[],
): Tool[] {
  const { readOnly, include, exclude, fixed = {} } = options;
  const tools = factories.map((create) => create(client, options));
  checkFilter("include", include, tools);
  checkFilter("exclude", exclude, tools);
  checkFixed(fixed, tools);
  return tools.filter(
    (tool) =>
      (!readOnly || tool.annotations.readOnlyHint) &&
      (!include || matches(tool, include)) &&
      !(exclude && matches(tool, exclude)),
  );
}
