// A client's copy of the runtime: a file for each part, with only the declarations that the client reaches.
import { append } from "../../support/collections.js";
import { byText } from "../../support/words.js";
import type { ImportSymbol } from "../files/symbols.js";
import { block } from "../text/syntax.js";
import { partNamed, type Part, type Section } from "./part.js";

/** The files of `checks` that are copied whole. Nearly any new field would otherwise change the runtime too. */
const EVERYDAY_CHECKS = ["checks", "properties", "plain-properties"];

const PRINT_WIDTH = 80;

function everydayChecks(): string[] {
  return partNamed("checks")
    .sections.filter(({ path }) => EVERYDAY_CHECKS.includes(path))
    .flatMap(({ declarations }) => declarations.map(({ name }) => name));
}

/** For each part, the names in its scope that `roots` lead to. */
function reachedFrom(roots: Iterable<ImportSymbol>): Map<string, Set<string>> {
  const reached = new Map<string, Set<string>>();
  const reach = (part: string, name: string): void => {
    const names = reached.get(part) ?? new Set();
    if (names.has(name)) return;
    reached.set(part, names.add(name));
    const { declared, imported } = partNamed(part);
    if (imported.has(name)) return reach(imported.get(name)!.part, name);
    if (!declared.has(name)) throw new Error(`runtime/${part} has no ${name}.`);
    for (const { uses } of declared.get(name)!) {
      for (const used of uses) reach(part, used);
    }
  };
  for (const { from, name } of roots) reach(from, name);
  for (const name of everydayChecks()) reach("checks", name);
  return reached;
}

/** Laid out as Prettier would, like the rest of the runtime, so that a copy needs no formatting by default. */
function importOf(names: readonly string[], path: string): string {
  const line = `import { ${names.join(", ")} } from "${path}";`;
  return line.length <= PRINT_WIDTH || names.length === 1
    ? line
    : `import ${block(names, ",")} from "${path}";`;
}

function importsOf(
  { imported }: Part,
  names: ReadonlySet<string>,
  extension: string,
): string {
  const byPart = new Map<string, string[]>();
  for (const name of [...names].sort(byText)) {
    const { part, isTypeOnly } = imported.get(name) ?? {};
    if (part) append(byPart, part, isTypeOnly ? `type ${name}` : name);
  }
  return [...byPart]
    .sort(([a], [b]) => byText(a, b))
    .map(([part, list]) => importOf(list, `./${part}${extension}`))
    .join("\n");
}

function regionOf(
  { path, introduction, declarations }: Section,
  names: ReadonlySet<string>,
): string {
  const code = declarations
    .filter(({ name }) => names.has(name))
    .map(({ text }) => text)
    .join("")
    .trim();
  return (
    code && `// #region ${path}\n${introduction}\n${code}\n\n// #endregion`
  );
}

/** The text of each file, by its path in the client. */
export function linkRuntime(
  roots: Iterable<ImportSymbol>,
  importExtension: string,
): [path: string, text: string][] {
  return [...reachedFrom(roots)]
    .sort(([a], [b]) => byText(a, b))
    .map(([name, names]) => {
      const part = partNamed(name);
      const blocks = [
        importsOf(part, names, importExtension),
        ...part.sections.map((section) => regionOf(section, names)),
      ];
      return [`runtime/${name}.ts`, `${blocks.filter(Boolean).join("\n\n")}\n`];
    });
}
