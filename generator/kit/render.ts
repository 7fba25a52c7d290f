import { createRequire } from "node:module";
import type * as TsMorph from "ts-morph";
import type { WriterFunction } from "ts-morph";
import type { Statement } from "./module.js";
import { MisreadText } from "./misread-text.js";

// ts-morph is a large CommonJS module. `require` loads it sooner than `import`, which first scans it for its exports.
const { IndentationText, NewLineKind, Project, StructureKind } = createRequire(
  import.meta.url,
)("ts-morph") as typeof TsMorph;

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

/** It holds one file at a time, and looks for no other. */
const project = new Project({
  useInMemoryFileSystem: true,
  skipLoadingLibFiles: true,
  compilerOptions: { noLib: true, noResolve: true, types: [] },
  manipulationSettings: {
    indentationText: IndentationText.TwoSpaces,
    newLineKind: NewLineKind.LineFeed,
  },
});

/** Builds a file in one call, since ts-morph parses it again after every edit. */
function print(name: string, statements: readonly Statement[]): string {
  const misread = new MisreadText();
  const file = project.createSourceFile(name, {
    statements: [...spaced(misread.hide(statements)), endLine],
  });
  const text = misread.restore(file.getFullText());
  file.forget();
  return text;
}

function refuseSyntaxErrors(name: string, text: string): void {
  const file = project.createSourceFile(name, text);
  try {
    const [error] = project.getProgram().getSyntacticDiagnostics(file);
    if (!error) return;
    const line = error.getLineNumber();
    const cause = error.getMessageText();
    throw new Error(
      `The code for ${name} has a syntax error at line ${line}: ${typeof cause === "string" ? cause : cause.getMessageText()}\n` +
        `${text.split("\n")[line - 1]?.slice(0, MAX_EXCERPT_LENGTH)}\n` +
        "This is a bug in wireproof. Nothing was written.",
    );
  } finally {
    file.forget();
  }
}

/** The text of a file, from its structures. It throws where that is not valid TypeScript. */
export function render(name: string, statements: readonly Statement[]): string {
  const text = print(name, statements);
  refuseSyntaxErrors(name, text);
  return text;
}
