import type { WriterFunction } from "ts-morph";
import type { Statement } from "./module.js";
import { morph, programOf, ts } from "./project.js";

const { StructureKind } = morph;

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

function refuseSyntaxErrors(name: string, text: string): void {
  const [error] = programOf(new Map([[name, text]])).getSyntacticDiagnostics();
  if (!error) return;
  const line = text.slice(0, error.start).split("\n").length;
  throw new SyntaxError(
    `The code for ${name} has a syntax error at line ${line}: ${ts.flattenDiagnosticMessageText(error.messageText, "\n")}\n` +
      `${text.split("\n")[line - 1]?.slice(0, MAX_EXCERPT_LENGTH)}`,
  );
}

/** The text of a file, from its structures. It throws where that is not valid TypeScript. */
export function render(name: string, statements: readonly Statement[]): string {
  const text = morph.printStructure(
    {
      kind: StructureKind.SourceFile,
      statements: [...spaced(statements), endLine],
    },
    { indentNumberOfSpaces: 2 },
  );
  refuseSyntaxErrors(name, text);
  return text;
}
