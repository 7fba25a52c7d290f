import { basesOf } from "../../values/bases.js";
import { byText } from "../../text/words.js";
import { exportedConstant } from "../../kit/constant.js";
import { factoryNames } from "./names.js";
import { RecipePrinter, type FactoryOf } from "./printer.js";
import { routeText } from "./routes.js";
import { Module, type EmitContext, type Statement } from "../../kit/module.js";
import type { TypeName } from "../../kit/runtime/index.js";
import { fileOf } from "../client/operations/index.js";
import { StructureKind } from "../../kit/morph.js";
import { literal, quote } from "../../kit/text.js";

const ROUTES = "mocks/routes";

/** Past this many operations, each tag's routes get a file of their own. */
const ROUTES_IN_ONE_FILE = 100;

function reexport(module: Module, path: string): Statement {
  return {
    kind: StructureKind.ExportDeclaration,
    moduleSpecifier: module.specifier(path),
  };
}

/** Declares each item in its module, in the order of their names. */
function declare<T extends { path: string; name: string }>(
  items: readonly T[],
  context: EmitContext,
  factoryOf: FactoryOf,
  initializer: (item: T, printer: RecipePrinter) => string,
): Module[] {
  const printers = new Map<string, RecipePrinter>();
  for (const item of items.toSorted((a, b) => byText(a.name, b.name))) {
    const printer =
      printers.get(item.path) ??
      new RecipePrinter(new Module(item.path, context), factoryOf);
    printers.set(item.path, printer);
    printer.module.add(
      "\n",
      exportedConstant(item.name, initializer(item, printer)),
    );
  }
  return [...printers.values()]
    .map(({ module }) => module)
    .sort((a, b) => byText(a.path, b.path));
}

function emitFactories(context: EmitContext, factoryOf: FactoryOf): Module[] {
  const items = [...context.api.definitions.keys()].map((id) => ({
    id,
    ...factoryOf(id),
  }));
  return declare(items, context, factoryOf, ({ id }, printer) => {
    const { module } = printer;
    const { type, guard } = context.names.definition(id);
    const check = module.exportedValue(context.homeOf(id).validators, guard);
    const recipe = printer.print(printer.recipes.ofDefinition(id), type);
    const body = recipe.startsWith("{") ? `(${recipe})` : recipe;
    const factory = module.value("runtime/mock/factory", "factory");
    // Without the return type, the type of a recursive factory would depend on itself.
    return `${factory}(${quote(type)}, ${check}, (): ${module.type("runtime/mock/recipe", "Recipe")} => ${body})`;
  });
}

/** The first module is the one that exports every route. */
function emitRoutes(context: EmitContext, factoryOf: FactoryOf): Module[] {
  const { api, names } = context;
  const isSplit = api.operations.length > ROUTES_IN_ONE_FILE;
  const items = api.operations.map((operation) => ({
    operation,
    name: names.operation(operation).call,
    path: isSplit ? `${ROUTES}/${fileOf(operation)}` : ROUTES,
  }));
  const modules = declare(
    items,
    context,
    factoryOf,
    ({ operation, name }, printer) => routeText(operation, name, printer),
  );
  if (modules[0]?.path === ROUTES) return modules;
  const index = new Module(ROUTES, context);
  index.add(
    ...(isSplit
      ? modules.map(({ path }) => reexport(index, path))
      : ["export {};"]),
  );
  return [index, ...modules];
}

function emitEntry(context: EmitContext, factories: readonly Module[]): Module {
  const entry = new Module("mocks", context);
  const type = (name: TypeName<"runtime/mock/types">): string =>
    entry.type("runtime/mock/types", name);
  entry.add(
    {
      kind: StructureKind.ImportDeclaration,
      namespaceImport: "routes",
      moduleSpecifier: entry.specifier(ROUTES),
    },
    ...factories.map(({ path }) => reexport(entry, path)),
  );
  entry.reexportValues("runtime/mock/error", "MockError");
  entry.reexportTypes(
    "runtime/mock/factory",
    "MockFactory",
    "MockOptions",
    "MockOverrides",
  );
  entry.reexportTypes("runtime/mock/types", "MockFetchOptions");
  entry.add(
    {
      kind: StructureKind.TypeAlias,
      isExported: true,
      name: "MockFetch",
      type: `${type("FetchFor")}<typeof routes>`,
      leadingTrivia: "\n",
    },
    {
      kind: StructureKind.TypeAlias,
      isExported: true,
      leadingTrivia: "\n",
      docs: ["A recorded call to one operation, or to any."],
      name: "MockCall",
      typeParameters: [
        {
          name: "Operation",
          constraint: "keyof typeof routes",
          default: "keyof typeof routes",
        },
      ],
      type: `${type("CallTo")}<typeof routes, Operation>`,
    },
    {
      kind: StructureKind.Function,
      isExported: true,
      docs: [
        "A `fetch` for `createClient` that answers every operation with a valid body, and records the calls.",
      ],
      name: "createMockFetch",
      parameters: [
        {
          name: "options",
          hasQuestionToken: true,
          type: type("MockFetchOptions"),
        },
      ],
      returnType: "MockFetch",
      statements: `return ${entry.value("runtime/mock/fetch", "fetchFor")}(routes, ${literal(basesOf(context.api.servers))}, options);`,
    },
  );
  return entry;
}

/** `mocks.ts`, an entry of its own, and the factories and routes behind it. */
export function emitMocks(context: EmitContext): Module[] {
  const names = factoryNames(context);
  const factoryOf: FactoryOf = (id) => ({
    path: context.homeOf(id).types.replace(/^types/, "mocks/factories"),
    name: names.get(id)!,
  });
  const factories = emitFactories(context, factoryOf);
  return [
    emitEntry(context, factories),
    ...factories,
    ...emitRoutes(context, factoryOf),
  ];
}
