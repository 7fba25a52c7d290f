// Small questions about the user's syntax.
import ts from "typescript";

/** What an import or a re-export stands for. */
export function targetOf(
  symbol: ts.Symbol,
  checker: ts.TypeChecker,
): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias
    ? checker.getAliasedSymbol(symbol)
    : symbol;
}

/** The symbol whose value a name or an access gives. */
export function symbolAt(
  node: ts.Node,
  checker: ts.TypeChecker,
): ts.Symbol | undefined {
  const { parent } = node;
  const symbol =
    ts.isShorthandPropertyAssignment(parent) && parent.name === node
      ? checker.getShorthandAssignmentValueSymbol(parent)
      : checker.getSymbolAtLocation(
          ts.isElementAccessExpression(node) ? node.argumentExpression : node,
        );
  return symbol && targetOf(symbol, checker);
}

export function eachNode(root: ts.Node, visit: (node: ts.Node) => void): void {
  // A long chain of operators is deeper than the stack.
  const waiting = [root];
  for (let node; (node = waiting.pop());) {
    visit(node);
    node.forEachChild((child) => void waiting.push(child));
  }
}

export type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;

export function isAccess(node: ts.Node): node is Access {
  return (
    ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)
  );
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  if (!ts.isBinaryExpression(node)) return false;
  const { kind } = node.operatorToken;
  return (
    kind >= ts.SyntaxKind.FirstAssignment &&
    kind <= ts.SyntaxKind.LastAssignment
  );
}

export function isPlainAssignment(node: ts.Node): node is ts.BinaryExpression {
  return (
    isAssignment(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken
  );
}

export function isStep(
  node: ts.Node,
): node is ts.PrefixUnaryExpression | ts.PostfixUnaryExpression {
  return (
    (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) &&
    [ts.SyntaxKind.PlusPlusToken, ts.SyntaxKind.MinusMinusToken].includes(
      node.operator,
    )
  );
}

/** The object and the key of `key in object` or `object.hasOwnProperty(key)`. */
export function presenceTestAt(node: ts.Node): ts.Node[] | undefined {
  if (
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.InKeyword
  )
    return [node.right, node.left];
  return ts.isCallExpression(node) &&
    ts.isPropertyAccessExpression(node.expression) &&
    node.expression.name.text === "hasOwnProperty"
    ? [node.expression.expression, ...node.arguments]
    : undefined;
}

export function isCast(node: ts.Node): node is ts.AssertionExpression {
  return ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type);
}

/** The operands of which an expression gives one as it is. */
export function passedOn(node: ts.Node): ts.Expression[] | undefined {
  if (
    ts.isParenthesizedExpression(node) ||
    ts.isAwaitExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isJsxExpression(node)
  )
    return node.expression && [node.expression];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (!ts.isBinaryExpression(node)) return undefined;
  switch (node.operatorToken.kind) {
    case ts.SyntaxKind.QuestionQuestionToken:
    case ts.SyntaxKind.QuestionQuestionEqualsToken:
    case ts.SyntaxKind.BarBarToken:
    case ts.SyntaxKind.BarBarEqualsToken:
      return [node.left, node.right];
    case ts.SyntaxKind.AmpersandAmpersandToken:
    case ts.SyntaxKind.CommaToken:
    case ts.SyntaxKind.EqualsToken:
      return [node.right];
    default:
      return undefined;
  }
}

/** The expression that a property of a literal, or an attribute, is given. */
export function initializerOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isShorthandPropertyAssignment(node)) return node.name;
  return ts.isPropertyAssignment(node) || ts.isJsxAttribute(node)
    ? node.initializer
    : undefined;
}

export type Invocation =
  ts.CallExpression | ts.NewExpression | ts.JsxOpeningLikeElement;

export function isInvocation(node: ts.Node): node is Invocation {
  return ts.isCallOrNewExpression(node) || ts.isJsxOpeningLikeElement(node);
}

export function calleeOf(node: Invocation): ts.Node {
  return ts.isJsxOpeningLikeElement(node) ? node.tagName : node.expression;
}

/** The name in `a.b.name`, which is on the line that a reader looks for. */
export function nameIn(node: ts.Node): ts.Node {
  return ts.isPropertyAccessExpression(node) ? node.name : node;
}

/** The expression of which a name is the last part. */
export function wholeOf(name: ts.Node): ts.Node {
  const { parent } = name;
  return ts.isPropertyAccessExpression(parent) && parent.name === name
    ? parent
    : name;
}

export function isCalled(name: ts.Node): boolean {
  const whole = wholeOf(name);
  return isInvocation(whole.parent) && calleeOf(whole.parent) === whole;
}

export function isImported(node: ts.Node): boolean {
  return ts.findAncestor(node, ts.isImportDeclaration) !== undefined;
}

/** The function that a `return`, or an arrow's body, gives the result of. */
export function returningFrom(
  node: ts.Node,
): ts.SignatureDeclaration | undefined {
  const { parent } = node;
  const isResult =
    ts.isReturnStatement(parent) ||
    (ts.isArrowFunction(parent) && parent.body === node);
  return isResult ? ts.findAncestor(parent, ts.isFunctionLike) : undefined;
}
