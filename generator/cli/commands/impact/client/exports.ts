// What each symbol that a client exports stands for.
import { join } from "node:path";
import ts from "typescript";
import type { EntryNames } from "../../../../plan/names/entries.js";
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
  /** For a method of the SDK, the function that it calls. */
  readonly wraps?: string | undefined;
}

/** Whether it takes a client's options. */
export function makesClient(exported: Export | undefined): boolean {
  return (
    exported?.name ===
    (exported?.entry === "sdk" ? "createSdk" : "createClient")
  );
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

function wrappedBy(path: string, { members }: EntryNames): string | undefined {
  const operation = members.get(path) as OperationPlan;
  const { call, items, pages } = operation.names;
  const method = path.replace(/(?:Items|Pages)$/, "");
  if (method === path || members.get(method) !== operation) return call;
  return path.endsWith("Items") ? items : pages;
}

export class Exports {
  private readonly folder: string;
  private readonly bySymbol = new Map<ts.Symbol, Export[]>();
  private readonly byName = new Map<string, ts.Symbol>();
  private readonly files: ReadonlySet<ts.SourceFile>;

  constructor(plan: Plan, folder: string, program: ts.Program) {
    this.folder = realPath(folder);
    this.files = new Set(
      program
        .getSourceFiles()
        .filter(({ fileName }) => isWithin(this.folder, fileName)),
    );
    const checker = program.getTypeChecker();
    for (const [entry, names] of plan.entries) {
      const file =
        program.getSourceFile(join(this.folder, `${entry}.ts`)) ??
        program.getSourceFile(join(this.folder, `${entry}.tsx`));
      const module = file && checker.getSymbolAtLocation(file);
      if (!module) continue;
      const subjects = subjectsOf(plan, entry);
      for (const exported of checker.getExportsOfModule(module)) {
        const { name } = exported;
        const symbol = targetOf(exported, checker);
        append(this.bySymbol, symbol, { entry, name, ...subjects.get(name) });
        this.byName.set(`${entry} ${name}`, symbol);
      }
      this.addMembers(entry, names, checker);
    }
  }

  /** Each method of an entry's object counts as an export, named by its path. */
  private addMembers(
    entry: string,
    names: EntryNames,
    checker: ts.TypeChecker,
  ): void {
    const [type] = names.holders.find(({ path }) => path === "")?.names ?? [];
    const root = type && this.named(type, entry);
    if (!root) return;
    const typeOf = (symbol: ts.Symbol): ts.Type =>
      symbol === root
        ? checker.getDeclaredTypeOfSymbol(symbol)
        : checker.getTypeOfSymbol(symbol);
    for (const [name, subject] of names.members) {
      let member: ts.Symbol | undefined = root;
      // The client in memory lacks the methods that no source reads.
      for (const key of name.split("."))
        member = member && typeOf(member).getProperty(key);
      const operation = subject as OperationPlan;
      if (member)
        append(this.bySymbol, member, {
          entry,
          name,
          operation,
          wraps: wrappedBy(name, names),
        });
    }
  }

  of(symbol: ts.Symbol | undefined): readonly Export[] {
    return (symbol && this.bySymbol.get(symbol)) ?? [];
  }

  named(name: string, entry = "index"): ts.Symbol | undefined {
    return this.byName.get(`${entry} ${name}`);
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
