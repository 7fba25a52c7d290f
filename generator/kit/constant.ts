import type { Statement } from "./module.js";
import { StructureKind, VariableDeclarationKind } from "./morph.js";

export function exportedConstant(
  name: string,
  initializer: string,
  type?: string,
): Statement {
  return {
    kind: StructureKind.VariableStatement,
    isExported: true,
    declarationKind: VariableDeclarationKind.Const,
    declarations: [{ name, type, initializer }],
  };
}
