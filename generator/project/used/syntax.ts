// What one file imports and exports, by its syntax.
import ts from "typescript";

/** A node that takes something from another module. */
export interface Link {
  readonly node: ts.Node;
  readonly specifier: ts.Expression;
}

/** Every node that passes a test. In JavaScript, comments hold types too. */
export function nodesOf<T>(
  file: ts.SourceFile,
  pick: (node: ts.Node) => T | undefined,
): T[] {
  const found: T[] = [];
  const readsComments = /\.[cm]?jsx?$/.test(file.fileName);
  const visit = (node: ts.Node): void => {
    const picked = pick(node);
    if (picked) found.push(picked);
    if (readsComments) node.getChildren(file).forEach(visit);
    else node.forEachChild(visit);
  };
  visit(file);
  return found;
}

export function isDynamicImport(node: ts.Node): boolean {
  return (
    ts.isCallExpression(node) &&
    node.expression.kind === ts.SyntaxKind.ImportKeyword
  );
}

function specifierOf(node: ts.Node): ts.Expression | undefined {
  if (
    ts.isImportDeclaration(node) ||
    ts.isExportDeclaration(node) ||
    ts.isJSDocImportTag(node)
  )
    return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument))
    return node.argument.literal;
  if (!ts.isCallExpression(node)) return undefined;
  const isRequire =
    ts.isIdentifier(node.expression) && node.expression.text === "require";
  return isRequire || isDynamicImport(node) ? node.arguments[0] : undefined;
}

export function linksOf(file: ts.SourceFile): Link[] {
  return nodesOf(file, (node) => {
    const specifier = specifierOf(node);
    return specifier && { node, specifier };
  });
}

/** The text that an expression is known to start with. */
export function startOf(node: ts.Node): string {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node)) return node.head.text;
  return ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.PlusToken
    ? startOf(node.left)
    : "";
}

export function isExported(node: ts.Node): boolean {
  return Boolean(
    ts.getCombinedModifierFlags(node as ts.Declaration) &
    ts.ModifierFlags.Export,
  );
}

/** The text of a key that is written out. */
export function keyOf(node: ts.Node): string | undefined {
  return ts.isIdentifier(node) || ts.isStringLiteralLike(node)
    ? node.text
    : undefined;
}

/** Where `node` is an object and its parent reads a member that is written out: that member's name. */
export function memberRead(
  node: ts.Node,
): ts.Identifier | ts.PrivateIdentifier | ts.StringLiteralLike | undefined {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent)) return parent.name;
  if (ts.isQualifiedName(parent)) return parent.right;
  const key = ts.isElementAccessExpression(parent)
    ? parent.argumentExpression
    : ts.isIndexedAccessTypeNode(parent) &&
      ts.isLiteralTypeNode(parent.indexType) &&
      parent.indexType.literal;
  return key && ts.isStringLiteralLike(key) ? key : undefined;
}
