// The kinds of ts-morph's structures that we emit. Its own enums would load the whole compiler, which only
// rendering needs. The types hold each value to ts-morph's, whose release is pinned.
import type * as TsMorph from "ts-morph";

export const StructureKind: Pick<
  typeof TsMorph.StructureKind,
  | "ExportDeclaration"
  | "Function"
  | "ImportDeclaration"
  | "Interface"
  | "TypeAlias"
  | "VariableStatement"
> = {
  ExportDeclaration: 11,
  Function: 13,
  ImportDeclaration: 16,
  Interface: 19,
  TypeAlias: 38,
  VariableStatement: 41,
};

export const VariableDeclarationKind = {
  Const: "const" as TsMorph.VariableDeclarationKind.Const,
};
