import { createRequire } from "node:module";
import type * as TsMorph from "ts-morph";

// ts-morph is a large CommonJS module. `require` loads it sooner than `import`, which first scans it for its exports.
export const morph = createRequire(import.meta.url)(
  "ts-morph",
) as typeof TsMorph;

export const ts: typeof TsMorph.ts = morph.ts;

/**
 * A program of only these texts, by their file names. A ts-morph project would also parse each comment and look
 * for each import.
 */
export function programOf(
  texts: ReadonlyMap<string, string>,
): TsMorph.ts.Program {
  return ts.createProgram(
    [...texts.keys()],
    { allowJs: true, noLib: true, noResolve: true, types: [] },
    {
      getSourceFile: (name) =>
        ts.createSourceFile(name, texts.get(name)!, {
          languageVersion: ts.ScriptTarget.Latest,
          jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
        }),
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
}
