// What each symbol that a client exports stands for.
import { join } from "node:path";
import ts from "typescript";
import type {
  DefinitionPlan,
  OperationPlan,
  Plan,
} from "../../../../plan/plan.js";
import { append } from "../../../../support/collections.js";
import { isWithin, realPath } from "../../../../support/paths.js";
import { targetOf } from "../code/syntax.js";

export interface Export {
  readonly entry: string;
  readonly name: string;
  readonly operation?: OperationPlan;
  readonly definition?: DefinitionPlan;
}

type Subjects = Map<string, Pick<Export, "operation" | "definition">>;

function subjectsOf(plan: Plan, entry: string): Subjects {
  const subjects: Subjects = new Map();
  const namesOf = (subject: OperationPlan | DefinitionPlan): string[] => [
    ...(entry === "index" ? Object.values(subject.names) : []),
    ...plan.entries.get(entry)!.of(subject).values(),
  ];
  for (const operation of plan.operations)
    for (const name of namesOf(operation)) subjects.set(name, { operation });
  for (const definition of plan.definitions)
    for (const name of namesOf(definition)) subjects.set(name, { definition });
  return subjects;
}

export class Exports {
  private readonly folder: string;
  private readonly bySymbol = new Map<ts.Symbol, Export[]>();
  private readonly byName = new Map<string, ts.Symbol>();
  private readonly entries = new Map<ts.Symbol, string>();
  private readonly files: ReadonlySet<ts.SourceFile>;

  constructor(plan: Plan, folder: string, program: ts.Program) {
    this.folder = realPath(folder);
    this.files = new Set(
      program
        .getSourceFiles()
        .filter(({ fileName }) => isWithin(this.folder, fileName)),
    );
    const checker = program.getTypeChecker();
    for (const entry of plan.entries.keys()) {
      const file = program.getSourceFile(join(this.folder, `${entry}.ts`));
      const module = file && checker.getSymbolAtLocation(file);
      if (!module) continue;
      this.entries.set(module, entry);
      const subjects = subjectsOf(plan, entry);
      for (const exported of checker.getExportsOfModule(module)) {
        const { name } = exported;
        const symbol = targetOf(exported, checker);
        append(this.bySymbol, symbol, { entry, name, ...subjects.get(name) });
        this.byName.set(`${entry} ${name}`, symbol);
      }
    }
  }

  of(symbol: ts.Symbol | undefined): readonly Export[] {
    return (symbol && this.bySymbol.get(symbol)) ?? [];
  }

  named(name: string, entry = "index"): ts.Symbol | undefined {
    return this.byName.get(`${entry} ${name}`);
  }

  /** The entry file that a module is. */
  entryOf(symbol: ts.Symbol | undefined): string | undefined {
    return symbol && this.entries.get(symbol);
  }

  /** The definition that a type is declared for. */
  definitionOf(type: ts.Type): DefinitionPlan | undefined {
    return this.of(type.aliasSymbol ?? type.getSymbol()).find(
      ({ name, definition }) => name === definition?.names.type,
    )?.definition;
  }

  /** Whether the client declares this. */
  holds(node: ts.Node | undefined): boolean {
    return node !== undefined && this.files.has(node.getSourceFile());
  }
}
