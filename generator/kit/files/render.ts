import type { WriterFunction } from "ts-morph";
import type { Statement } from "./module.js";
import { morph, ts } from "./project.js";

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
  // A ts-morph project would also parse each comment, link each node to its parent and look for each import.
  const file = ts.createSourceFile(name, text, {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  });
  const program = ts.createProgram(
    [name],
    { noLib: true, noResolve: true, types: [] },
    {
      getSourceFile: () => file,
      resolveModuleNameLiterals: (imports) =>
        imports.map(() => ({ resolvedModule: undefined })),
      fileExists: () => false,
      readFile: () => undefined,
      writeFile: () => {},
      getDefaultLibFileName: () => "",
      getCurrentDirectory: () => "/",
      getCanonicalFileName: (path) => path,
      useCaseSensitiveFileNames: () => true,
      getNewLine: () => "\n",
    },
  );
  const [error] = program.getSyntacticDiagnostics(file);
  if (!error) return;
  const lines = text.slice(0, error.start).split("\n").length;
  throw new SyntaxError(
    `The code for ${name} has a syntax error at line ${lines}: ${ts.flattenDiagnosticMessageText(error.messageText, "\n")}\n` +
      `${text.split("\n")[lines - 1]?.slice(0, MAX_EXCERPT_LENGTH)}`,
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
