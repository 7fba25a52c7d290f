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

/** The list or the promise whose method gives a callback this parameter. */
function receiverOf(
  { checker, program }: Scope,
  parameter: ts.ParameterDeclaration,
): ts.Node | undefined {
  const call = parameter.parent.parent;
  if (
    !ts.isCallExpression(call) ||
    !isAccess(call.expression) ||
    call.arguments.length > 1
  )
    return undefined;
  const file = checker.getResolvedSignature(call)?.declaration?.getSourceFile();
  return file && program.isSourceFileDefaultLibrary(file)
    ? call.expression.expression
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
  const declaration = ts.isIdentifier(node)
    ? symbolAt(node, scope.checker)?.valueDeclaration
    : node;
  if (declaration && ts.isParameter(declaration))
    return receiverOf(scope, declaration);
  const loop = declaration?.parent?.parent;
  return loop &&
    ts.isForOfStatement(loop) &&
    loop.initializer === declaration.parent
    ? loop.expression
    : undefined;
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
