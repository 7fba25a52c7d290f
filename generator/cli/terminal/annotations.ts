// GitHub Actions' workflow commands, which put a message on a line of a pull request.
import { relative, resolve, sep } from "node:path";
import type { Diagnostic } from "../../support/diagnostics/diagnostic.js";
import { printable } from "../../support/diagnostics/printable.js";

export interface Annotation {
  readonly level: "error" | "warning" | "notice";
  readonly message: string;
  readonly title?: string;
  /** From the working directory. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

export function formatAnnotations(diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .map(({ severity, code, message, mend, ...place }) =>
      formatAnnotation({
        ...place,
        level: severity,
        title: code,
        message: `${printable(message)}\n${printable(mend)}`,
      }),
    )
    .join("\n");
}

/** One line, whatever the texts hold. */
export function formatAnnotation(annotation: Annotation): string {
  const { level, message, title, file, line, column } = annotation;
  // GitHub reads a path from the root of the repository, also in a step that runs elsewhere.
  const root = process.env.GITHUB_WORKSPACE || ".";
  const path = file && relative(root, resolve(file)).replaceAll(sep, "/");
  const properties = Object.entries({ file: path, line, col: column, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const text = String(value).replace(/[%\r\n:,]/g, encodeURIComponent);
      return `${name}=${printable(text)}`;
    });
  const lines = message.replaceAll("%", "%25").split("\n").map(printable);
  return `::${`${level} ${properties.join()}`.trim()}::${lines.join("%0A")}`;
}
