import { exportedConstant } from "../../kit/files/constant.js";
import type { Module } from "../../kit/files/module.js";
import { StructureKind } from "../../kit/files/morph.js";
import type { Kit, Output } from "../../kit/files/output.js";
import { literal, quote } from "../../kit/text/literals.js";
import {
  entryValue,
  runtimeType,
  runtimeValue,
} from "../../kit/files/symbols.js";
import { eachDefinition } from "../../plan/names/entries.js";
import type { DefinitionPlan, Plan } from "../../plan/plan.js";
import { byText, capitalised } from "../../support/words.js";
import { basesOf } from "../../plan/wire/routing.js";
import { RecipePrinter, type FactoryOf } from "./printer.js";
import { routeText } from "./routes.js";

const ENTRY = "mocks";
const ROUTES = "mocks/routes";

/** Past this many operations, each tag's routes get a file of their own. */
const ROUTES_IN_ONE_FILE = 100;

const FIXED_NAMES = [
  "createMockFetch",
  "MockCall",
  "MockError",
  "MockFactory",
  "MockFetch",
  "MockFetchOptions",
  "MockOptions",
  "MockOverrides",
];

const factories = eachDefinition(
  ({ names }) => `mock${capitalised(names.type)}`,
);

type PrinterOf = (module: Module) => RecipePrinter;

function addFactory(
  { id, names, validatorsModule }: DefinitionPlan,
  name: string,
  printer: RecipePrinter,
): void {
  const { module } = printer;
  const check = module.use(entryValue(validatorsModule, names.guard));
  const recipe = printer.print(printer.recipes.ofDefinition(id), names.type);
  const body = recipe.startsWith("{") ? `(${recipe})` : recipe;
  const factory = module.use(runtimeValue("mock", "factory"));
  // Without the return type, the type of a recursive factory would depend on itself.
  const initializer = `${factory}(${quote(names.type)}, ${check}, (): ${module.use(runtimeType("mock", "Recipe"))} => ${body})`;
  module.add(exportedConstant(name, initializer));
}

/** Gives the paths of the modules that hold the factories. */
function emitFactories(
  { definitions }: Plan,
  kit: Kit,
  factoryOf: FactoryOf,
  printerOf: PrinterOf,
): string[] {
  const nameOf = ({ id }: DefinitionPlan): string => factoryOf(id).name;
  const pathOf = ({ id }: DefinitionPlan): string => factoryOf(id).path;
  const sorted = definitions.toSorted((a, b) => byText(nameOf(a), nameOf(b)));
  kit.spread(sorted, pathOf, (one, module) =>
    addFactory(one, nameOf(one), printerOf(module)),
  );
  return [...new Set(sorted.map(pathOf))].sort();
}

function emitRoutes(
  { operations }: Plan,
  kit: Kit,
  printerOf: PrinterOf,
): void {
  const isSplit = operations.length > ROUTES_IN_ONE_FILE;
  kit.spread(
    operations.toSorted((a, b) => byText(a.names.call, b.names.call)),
    ({ file }) => (isSplit ? `${ROUTES}/${file}` : ROUTES),
    (one, module) =>
      module.add(
        exportedConstant(one.names.call, routeText(one, printerOf(module))),
      ),
  );
  if (operations.length === 0)
    kit
      .module(ROUTES)
      .add({ kind: StructureKind.ExportDeclaration, namedExports: [] });
  if (!isSplit) return;
  const files = new Set(operations.map(({ file }) => file));
  for (const file of [...files].sort())
    kit.module(ROUTES).reexportAll(`${ROUTES}/${file}`);
}

function emitEntry(entry: Module, factoryPaths: readonly string[]): void {
  const type = (name: string): string => entry.use(runtimeType("mock", name));
  entry.add({
    kind: StructureKind.ImportDeclaration,
    namespaceImport: "routes",
    moduleSpecifier: entry.specifier(ROUTES),
  });
  for (const path of factoryPaths) entry.reexportAll(path);
  entry.reexport(runtimeValue("mock", "MockError"));
  entry.reexport(
    ...["MockFactory", "MockOptions", "MockOverrides", "MockFetchOptions"].map(
      (name) => runtimeType("mock", name),
    ),
  );
  entry.add(
    {
      kind: StructureKind.TypeAlias,
      isExported: true,
      name: "MockFetch",
      type: `${type("FetchFor")}<typeof routes>`,
    },
    {
      kind: StructureKind.TypeAlias,
      isExported: true,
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
      statements: `return ${entry.use(runtimeValue("mock", "fetchFor"))}(routes, ${literal(basesOf(entry.plan.api.servers))}, options);`,
    },
  );
}

/** `mocks.ts`, an entry of its own, and the factories and routes behind it. */
export const output: Output = {
  entry: ENTRY,
  claims: () => [...FIXED_NAMES, factories],
  emit(plan, kit) {
    const factoryOf: FactoryOf = (id) => {
      const definition = plan.definition(id);
      return {
        path: definition.typesModule.replace(/^types/, "mocks/factories"),
        name: kit.nameOf(factories, definition)!,
      };
    };
    const printers = new WeakMap<Module, RecipePrinter>();
    const printerOf: PrinterOf = (module) => {
      const printer =
        printers.get(module) ?? new RecipePrinter(module, factoryOf);
      printers.set(module, printer);
      return printer;
    };
    const factoryPaths = emitFactories(plan, kit, factoryOf, printerOf);
    emitRoutes(plan, kit, printerOf);
    emitEntry(kit.module(ENTRY), factoryPaths);
  },
};
