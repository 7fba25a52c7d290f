import {
  IndentationText,
  NewLineKind,
  Project,
  StructureKind,
  type WriterFunction,
} from "ts-morph";
import type { Module, Statement } from "./module.js";
import { Verbatim } from "./verbatim.js";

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

/**
 * Prints a whole file from its structures in one call. ts-morph would then parse it, which takes longer than
 * printing and builds a tree that nothing reads, so a last statement takes the text and leaves.
 */
function print(module: Module, project: Project): string {
  const verbatim = new Verbatim();
  const printed = { text: "" };
  const leave: WriterFunction = (writer) => {
    printed.text = writer.newLineIfLastNot().toString();
    throw printed;
  };
  try {
    project.createSourceFile(`${module.path}.ts`, {
      statements: [...spaced(verbatim.shield(module.statements())), leave],
    });
  } catch (thrown) {
    if (thrown !== printed) throw thrown;
  }
  return verbatim.restore(printed.text);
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
    modules.map((module) => [`${module.path}.ts`, print(module, project)]),
  );
}
