import {
  IndentationText,
  NewLineKind,
  Project,
  StructureKind,
  type WriterFunction,
} from "ts-morph";
import type { Module, Statement } from "./module.js";

const blankLine: WriterFunction = (writer) => writer.blankLineIfLastNot();

function isLink(statement: Statement | undefined): boolean {
  return (
    typeof statement === "object" &&
    (statement.kind === StructureKind.ImportDeclaration ||
      statement.kind === StructureKind.ExportDeclaration)
  );
}

/** Sets declarations apart by a blank line, which ts-morph leaves out between some kinds. */
function spaced(
  statements: readonly Statement[],
): (Statement | WriterFunction)[] {
  return statements.flatMap((statement, index) =>
    index === 0 || (isLink(statement) && isLink(statements[index - 1]))
      ? [statement]
      : [blankLine, statement],
  );
}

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
        statements: spaced(module.statements()),
      });
      const text = file.getFullText();
      file.forget();
      return [`${module.path}.ts`, text];
    }),
  );
}
