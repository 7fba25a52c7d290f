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

/** The names that a script declares, at any depth. Each would hide an import of that name. */
export function declaredNames(path: string, text: string): Set<string> {
  const names = new Set<string>();
  const visit = (node: Ts.Node): void => {
    const { name } = node as Ts.NamedDeclaration;
    if (DECLARATIONS.has(node.kind) && name && ts.isIdentifier(name))
      names.add(name.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return names;
}
