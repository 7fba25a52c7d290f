// A part of the runtime is a folder of `runtime/`. Its files share one scope, since a client gets them as one file.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { ts as TypeScript } from "ts-morph";
import { append } from "../../support/collections.js";
import { RUNTIME_FOLDER } from "../../support/own-package.js";
import { programOf, ts } from "../files/project.js";

/** The comment that opens a file, and belongs to no declaration. */
const INTRODUCTION = /^(?:\/\/.*\n)+(?=\n|import )/;

export interface Declaration {
  readonly name: string;
  /** With the comments and blank lines before it. */
  readonly text: string;
  /** The names in the part's scope that it refers to. */
  readonly uses: ReadonlySet<string>;
}

export interface Section {
  /** Its file's path in the part, without an extension. */
  readonly path: string;
  readonly introduction: string;
  readonly declarations: readonly Declaration[];
}

export interface Imported {
  readonly part: string;
  isTypeOnly: boolean;
}

export interface Part {
  /** Each comes after those that it imports. */
  readonly sections: readonly Section[];
  /** Overloads, or a type and a value, may share a name. */
  readonly declared: ReadonlyMap<string, readonly Declaration[]>;
  /** The names that it takes from other parts. */
  readonly imported: ReadonlyMap<string, Imported>;
}

function nameOf(statement: TypeScript.Statement): string | undefined {
  const declaration = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations[0]!
    : (statement as TypeScript.DeclarationStatement);
  const { name } = declaration;
  return name && ts.isIdentifier(name) ? name.text : undefined;
}

/** Whether an identifier is looked up in a scope, unlike the name of a declaration or of a property. */
function isReference(identifier: TypeScript.Identifier): boolean {
  const { parent } = identifier;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isQualifiedName(parent)) return parent.left === identifier;
  if (ts.isBindingElement(parent) && parent.propertyName === identifier)
    return false;
  return (parent as TypeScript.NamedDeclaration).name !== identifier;
}

/** The names at the top of its file that a statement refers to. A local that hides one does not count. */
function usesOf(
  statement: TypeScript.Statement,
  checker: TypeScript.TypeChecker,
): Set<string> {
  const uses = new Set<string>();
  const lookUp = (name: string, from: TypeScript.Node): unknown =>
    checker.resolveName(name, from, ts.SymbolFlags.All, true);
  const visit = (node: TypeScript.Node): void => {
    if (ts.isIdentifier(node) && !uses.has(node.text) && isReference(node)) {
      const top = lookUp(node.text, statement.parent);
      if (top && top === lookUp(node.text, node)) uses.add(node.text);
    }
    node.forEachChild(visit);
  };
  visit(statement);
  return uses;
}

function readPart(part: string): Part {
  const folder = join(RUNTIME_FOLDER, part);
  const texts = new Map(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => name.replaceAll("\\", "/"))
      .sort()
      .map((name) => {
        const text = readFileSync(join(folder, name), "utf8");
        return [name, text.replaceAll("\r\n", "\n")];
      }),
  );
  const program = programOf(texts);
  const files = new Map(
    [...texts.keys()].map((name) => [
      name.slice(0, -".ts".length),
      program.getSourceFile(name)!,
    ]),
  );
  const checker = program.getTypeChecker();
  const sections: Section[] = [];
  const declared = new Map<string, Declaration[]>();
  const imported = new Map<string, Imported>();
  const origins = new Map<string, string>();

  const enter = (name: string, origin: string): void => {
    const other = origins.get(name) ?? origin;
    if (other !== origin)
      throw new Error(`runtime/${part} has ${name} of ${other} and ${origin}.`);
    origins.set(name, origin);
  };

  const takeImport = (
    node: TypeScript.ImportDeclaration,
    path: string,
  ): void => {
    const specifier = (node.moduleSpecifier as TypeScript.StringLiteral).text;
    const target = posix.join(part, path, "..", specifier).replace(/\.js$/, "");
    const [owner, ...rest] = target.split("/") as [string, ...string[]];
    if (owner === part) return visit(rest.join("/"));
    const clause = node.importClause!;
    for (const element of (clause.namedBindings as TypeScript.NamedImports)
      .elements) {
      const name = element.name.text;
      const use = imported.get(name) ?? { part: owner, isTypeOnly: true };
      use.isTypeOnly &&= clause.isTypeOnly || element.isTypeOnly;
      enter(name, owner);
      imported.set(name, use);
    }
  };

  const visit = (path: string): void => {
    const file = files.get(path);
    if (!file) return;
    files.delete(path);
    const introduction = INTRODUCTION.exec(file.text)?.[0] ?? "";
    const declarations: Declaration[] = [];
    for (const statement of file.statements) {
      if (ts.isImportDeclaration(statement)) takeImport(statement, path);
      const name = nameOf(statement);
      if (name === undefined) continue;
      const start = Math.max(statement.pos, introduction.length);
      const text = file.text.slice(start, statement.end);
      const declaration = { name, text, uses: usesOf(statement, checker) };
      enter(name, `${path}.ts`);
      declarations.push(declaration);
      append(declared, name, declaration);
    }
    sections.push({ path, introduction, declarations });
  };

  for (const path of [...files.keys()]) visit(path);
  return { sections, declared, imported };
}

const parts = new Map<string, Part>();

export function partNamed(name: string): Part {
  if (!parts.has(name)) parts.set(name, readPart(name));
  return parts.get(name)!;
}
