import type { SourceFile, WriterFunction } from "ts-morph";
import type { Statement } from "./module.js";
import { StructureKind } from "./morph.js";
import { newProject } from "./project.js";

const MAX_EXCERPT_LENGTH = 200;

const endLine: WriterFunction = (writer) => writer.newLineIfLastNot();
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

/** It holds one file at a time. */
const project = newProject();

function refuseSyntaxErrors(name: string, file: SourceFile): void {
  const [error] = project.getProgram().getSyntacticDiagnostics(file);
  if (!error) return;
  const line = error.getLineNumber();
  const cause = error.getMessageText();
  throw new SyntaxError(
    `The code for ${name} has a syntax error at line ${line}: ${typeof cause === "string" ? cause : cause.getMessageText()}\n` +
      `${file.getFullText().split("\n")[line - 1]?.slice(0, MAX_EXCERPT_LENGTH)}`,
  );
}

/** The text of a file, from its structures. It throws where that is not valid TypeScript. */
export function render(name: string, statements: readonly Statement[]): string {
  // One call, since ts-morph parses a file again after every edit.
  const file = project.createSourceFile(name, {
    statements: [...spaced(statements), endLine],
  });
  try {
    refuseSyntaxErrors(name, file);
    return file.getFullText();
  } finally {
    file.forget();
  }
}
