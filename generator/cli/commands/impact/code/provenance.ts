// Which operation a value came from. It tells apart operations that share a type.
import ts from "typescript";
import type { OperationPlan } from "../../../../plan/plan.js";
import type { Scope } from "./scope.js";
import { isAccess, symbolAt } from "./syntax.js";

const MOST_STEPS = 24;

/** The export that a call runs, under whatever name. */
export function calledBy(
  { checker }: Scope,
  call: ts.CallLikeExpression,
): ts.Symbol | undefined {
  const name = ts.getNameOfDeclaration(
    checker.getResolvedSignature(call)?.declaration,
  );
  return name && symbolAt(name, checker);
}

/** The list or the promise that a loop's variable, or a callback's parameter, is taken from. */
export function holderOf(
  { checker, origins }: Scope,
  node: ts.Node,
): ts.Node | undefined {
  const declaration = ts.isIdentifier(node)
    ? symbolAt(node, checker)?.valueDeclaration
    : node;
  const user = declaration?.parent?.parent;
  if (!user) return undefined;
  if (ts.isForOfStatement(user) && user.initializer === declaration.parent)
    return user.expression;
  return ts.isParameter(declaration) &&
    origins.callsLibrary(user) &&
    isAccess(user.expression) &&
    user.arguments.length === 1
    ? user.expression.expression
    : undefined;
}

/** The value that this one is a part or the result of. */
function sourceOf(scope: Scope, node: ts.Node): ts.Node | undefined {
  if (isAccess(node)) return node.expression;
  if (ts.isBindingElement(node)) return node.parent.parent;
  if (ts.isCallExpression(node)) {
    const [only, other] = node.arguments;
    if (!only) return node.expression;
    if (other || isAccess(node.expression)) return undefined;
    // As in `retry(() => getPet(client))`.
    return ts.isArrowFunction(only) ? only.body : only;
  }
  return holderOf(scope, node);
}

/** Absent where that is not known. */
export function operationsBehind(
  scope: Scope,
  node: ts.Node,
): Set<OperationPlan> | undefined {
  const operations = new Set<OperationPlan>();
  const reached = new Set([node]);
  for (const one of reached) {
    for (const origin of scope.origins.of(one)) {
      const called = ts.isCallExpression(origin)
        ? calledBy(scope, origin)
        : undefined;
      const operation = scope.exports.of(called)[0]?.operation;
      const source = operation ? undefined : sourceOf(scope, origin);
      if (operation) operations.add(operation);
      else if (scope.exports.of(called)[0]?.name === "readWebhook")
        return operations;
      else if (source && reached.size < MOST_STEPS) reached.add(source);
      else return undefined;
    }
  }
  return operations.size > 0 ? operations : undefined;
}
