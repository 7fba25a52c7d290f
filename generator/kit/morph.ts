import { createRequire } from "node:module";
import type * as TsMorph from "ts-morph";

// `import` would first scan all of this large CommonJS module for its exports.
export const {
  IndentationText,
  NewLineKind,
  Project,
  StructureKind,
  VariableDeclarationKind,
} = createRequire(import.meta.url)("ts-morph") as typeof TsMorph;
