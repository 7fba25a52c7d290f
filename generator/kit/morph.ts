import { createRequire } from "node:module";
import type * as TsMorph from "ts-morph";

// ts-morph is a large CommonJS module. `require` loads it sooner than `import`, which first scans it for its exports.
export const {
  IndentationText,
  NewLineKind,
  Project,
  StructureKind,
  VariableDeclarationKind,
} = createRequire(import.meta.url)("ts-morph") as typeof TsMorph;
