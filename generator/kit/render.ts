import type { WriterFunction } from "ts-morph";
import type { Module, Statement } from "./module.js";
import {
  IndentationText,
  NewLineKind,
  Project,
  StructureKind,
} from "./morph.js";
import { Verbatim } from "./verbatim.js";

const blankLine: WriterFunction = (writer) => writer.blankLineIfLastNot();

/** Imports stand together, and so do re-exports. */
function staysClose(previous: Statement, next: Statement): boolean {
  if (typeof previous === "string" || typeof next === "string") return false;
  const isLink =
    next.kind === StructureKind.ImportDeclaration ||
    next.kind === StructureKind.ExportDeclaration;
  return isLink && previous.kind === next.kind;
}

/** Sets declarations apart by a blank line, which ts-morph leaves out between some kinds. */
function spaced(
  statements: readonly Statement[],
): (Statement | WriterFunction)[] {
  return statements.flatMap((statement, index) =>
    index === 0 || staysClose(statements[index - 1]!, statement)
      ? [statement]
      : [blankLine, statement],
  );
}

/**
 * Prints a whole file from its structures in one call. ts-morph would then parse it, which takes longer than
 * printing and builds a tree that nothing reads, so a last statement takes the text and leaves.
 */
function print(module: Module, project: InstanceType<typeof Project>): string {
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
