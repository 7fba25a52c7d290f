import { IndentationText, NewLineKind, Project } from "ts-morph";
import type { Module } from "./module.js";

/** The text of each module, by its path in the client. */
export function render(modules: readonly Module[]): Map<string, string> {
  const project = new Project({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    manipulationSettings: {
      indentationText: IndentationText.TwoSpaces,
      newLineKind: NewLineKind.LineFeed,
    },
  });
  return new Map(
    modules.map((module) => {
      // One call builds the whole file: ts-morph parses it anew after each change.
      const file = project.createSourceFile(`${module.path}.ts`, {
        statements: module.statements(),
      });
      const text = file.getFullText();
      file.forget();
      return [`${module.path}.ts`, text];
    }),
  );
}
