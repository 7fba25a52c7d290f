import type { VariableStatementStructure } from "ts-morph";
import { StructureKind, VariableDeclarationKind } from "./morph.js";

export function exportedConstant(
  name: string,
  initializer: string,
  type?: string,
): VariableStatementStructure {
  return {
    kind: StructureKind.VariableStatement,
    isExported: true,
    declarationKind: VariableDeclarationKind.Const,
    declarations: [{ name, type, initializer }],
  };
}
