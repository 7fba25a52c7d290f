// The names in the code that a plugin printed.
import type { ts as Ts } from "ts-morph";
import { ts } from "../../kit/files/project.js";

const DECLARATIONS = new Set([
  ts.SyntaxKind.BindingElement,
  ts.SyntaxKind.ClassDeclaration,
  ts.SyntaxKind.EnumDeclaration,
  ts.SyntaxKind.FunctionDeclaration,
  ts.SyntaxKind.FunctionExpression,
  ts.SyntaxKind.ImportClause,
  ts.SyntaxKind.ImportSpecifier,
  ts.SyntaxKind.InterfaceDeclaration,
  ts.SyntaxKind.ModuleDeclaration,
  ts.SyntaxKind.NamespaceImport,
  ts.SyntaxKind.Parameter,
  ts.SyntaxKind.TypeAliasDeclaration,
  ts.SyntaxKind.TypeParameter,
  ts.SyntaxKind.VariableDeclaration,
]);

export interface Script {
  /** At any depth. Each would hide an import of that name. */
  readonly declared: ReadonlySet<string>;
  /** Each export, with the names that its statement mentions. */
  readonly exports: ReadonlyMap<string, ReadonlySet<string>>;
}

function boundBy(name: Ts.Node | undefined): string[] {
  if (!name) return [];
  if (ts.isIdentifier(name)) return [name.text];
  const { elements = [] } = name as Partial<Ts.BindingPattern>;
  return elements.flatMap((one) => boundBy((one as Ts.NamedDeclaration).name));
}

function exportedBy(statement: Ts.Statement): string[] {
  if (ts.isExportAssignment(statement)) return ["default"];
  if (ts.isExportDeclaration(statement)) {
    const clause = statement.exportClause;
    return boundBy(
      clause && ts.isNamespaceExport(clause) ? clause.name : clause,
    );
  }
  const modifiers =
    (ts.canHaveModifiers(statement) && ts.getModifiers(statement)) || [];
  const has = (kind: Ts.SyntaxKind): boolean =>
    modifiers.some((one) => one.kind === kind);
  if (!has(ts.SyntaxKind.ExportKeyword)) return [];
  if (has(ts.SyntaxKind.DefaultKeyword)) return ["default"];
  return ts.isVariableStatement(statement)
    ? statement.declarationList.declarations.flatMap(({ name }) =>
        boundBy(name),
      )
    : boundBy((statement as Ts.DeclarationStatement).name);
}

export function readScript(path: string, text: string): Script {
  const declared = new Set<string>();
  const exports = new Map<string, Set<string>>();
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  for (const statement of file.statements) {
    const mentioned = new Set<string>();
    const visit = (node: Ts.Node): void => {
      const { name } = node as Ts.NamedDeclaration;
      if (ts.isIdentifier(node)) mentioned.add(node.text);
      if (DECLARATIONS.has(node.kind) && name && ts.isIdentifier(name))
        declared.add(name.text);
      ts.forEachChild(node, visit);
    };
    visit(statement);
    for (const name of exportedBy(statement)) exports.set(name, mentioned);
  }
  return { declared, exports };
}
