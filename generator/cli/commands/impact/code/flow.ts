// Where a value stands on its way into an expected type.
import type ts from "typescript";
import type { OperationPlan } from "../../../../plan/plan.js";
import type { Circumstances, Doubt } from "../touches.js";
import { operationsBehind } from "./provenance.js";
import type { Scope } from "./scope.js";

export interface Occasion {
  /** The call, or else the expression, at which something that is left out is reported. */
  readonly anchor: ts.Node;
  /** What to say where the expected type hides the value. Absent where it is known to be only tested. */
  readonly doubt: Doubt | undefined;
  /** The object literals among a call's arguments. A type that was inferred from one holds its values. */
  readonly literals?: ReadonlySet<ts.Node>;
}

export interface Flow extends Occasion {
  readonly seen: Map<ts.Node | ts.Type, Set<ts.Type>>;
  readonly depth: number;
  /** The expression that is given. */
  readonly node: ts.Node;
  /** What made it, where the types in hand are of that very value. */
  readonly origin?: ts.Node | undefined;
  /** Set within a request or an answer. */
  readonly operation?: OperationPlan | undefined;
  /** The field that takes the value has noted it. */
  readonly isHeld?: boolean;
  /** Within a function's type, where no value is given yet. */
  readonly isPromised?: boolean;
}

export function where({ node, operation }: Flow, doubt?: Doubt): Circumstances {
  return {
    node,
    doubt,
    operations: operation && (() => new Set([operation])),
  };
}

export function whereRead(
  scope: Scope,
  { node }: Flow,
  doubt?: Doubt,
): Circumstances {
  return {
    node,
    doubt,
    operations: () => operationsBehind(scope, node),
  };
}
