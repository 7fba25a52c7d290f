import {
  API_CLIENT,
  brackets,
  byText,
  either,
  quote,
  runtimeType,
  runtimeValue,
  StructureKind,
  type Module,
  type OperationPlan,
} from "../../kit/index.js";

export const RESOURCE_FILTER = "resourceFilter";

/** `/pets/{id}` gives `/pets` and `/pets/{id}`. */
function resourcesOn(path: string): string[] {
  const segments = path.replace(/\/$/, "").split("/");
  return segments.map(
    (_, index) => segments.slice(0, index + 1).join("/") || "/",
  );
}

function rowOf({ path, parameters }: OperationPlan, key: string): string {
  const names = parameters
    .filter((parameter) => parameter.in === "path")
    .sort((a, b) => path.indexOf(`{${a.name}}`) - path.indexOf(`{${b.name}}`))
    .map(({ name, programName = name }) => programName);
  return `[${[quote(path.split("?")[0]!), key, ...names.map(quote)].join(", ")}]`;
}

/** Declares `resourceFilter`. `keys` holds the name of each query's key. */
export function addResourceFilter(
  keys: ReadonlyMap<OperationPlan, string>,
  module: Module,
): void {
  const paths = [...keys.keys()].flatMap(({ path }) =>
    resourcesOn(path.split("?")[0]!),
  );
  const rows = [...keys].map(([operation, key]) => rowOf(operation, key));
  const queriesAt = module.use(runtimeValue("query", "queriesAt"));
  module.add({
    kind: StructureKind.Function,
    name: RESOURCE_FILTER,
    isExported: true,
    docs: [
      "For `invalidateQueries`: every query at a path or below it. `values` fill the path's variables, from the first.",
    ],
    parameters: [
      { name: "client", type: module.use(API_CLIENT) },
      { name: "path", type: either(["/", ...paths].sort(byText).map(quote)) },
      {
        name: "values",
        type: `${module.use(runtimeType("query", "PathValue"))}[]`,
        isRestParameter: true,
      },
    ],
    returnType: module.use(runtimeType("query", "QueryFilter")),
    statements: `return ${queriesAt}(${brackets(rows)}, client, path, values);`,
  });
}
