// Follows every import of the user's code to the names that it takes from a client.
import ts from "typescript";
import { shown } from "../../support/paths.js";
import type { Modules, Target } from "./modules.js";
import {
  isDynamicImport,
  isExported,
  keyOf,
  linksOf,
  memberRead,
  nodesOf,
  startOf,
  type Link,
} from "./syntax.js";
import type { Import, Position } from "./usage.js";

/** An import in a component's template, which is no TypeScript. */
const TEMPLATE_IMPORT = /\b(?:import\s*\(|from)\s*["'`]([^"'`\n]+)["'`]/g;

/** What a file of the user's passes on from other modules. */
interface Barrel {
  /** From `export *`. `undefined` stands for a module that we do not read. */
  readonly stars: (Target | undefined)[];
  /** The exports that are whole modules. */
  readonly namespaces: Map<string, Target>;
}

/** Called where a name turns out to be a whole module. */
type OnModule = (target: Target) => void;

export class Imports {
  readonly found: Import[] = [];
  /** The computed imports that may be of the client. */
  readonly unfollowed: Position[] = [];
  private readonly modules: Modules;
  private readonly links = new Map<
    ts.SourceFile,
    [Link, Target | undefined][]
  >();
  private readonly barrels = new Map<ts.SourceFile, Barrel>();
  private readonly whole = new Set<Target>();

  constructor(modules: Modules) {
    this.modules = modules;
    for (const file of modules.originals.keys()) {
      this.links.set(
        file,
        linksOf(file).map((link) => [link, this.targetOf(link.specifier)]),
      );
    }
    const links = [...this.links.values()].flat();
    for (const [link, target] of links) {
      if (target) this.link(link.node, target);
      else if (this.textOf(link.specifier) === undefined)
        this.linkComputed(link);
    }
    const imported = new Set(links.map(([, target]) => target));
    for (const [file, { text, isComponent }] of modules.originals) {
      if (isComponent) this.template(file, text);
      // Its importers are outside the project, as those of a library are.
      if (!imported.has(file)) this.publish(file);
    }
  }

  private textOf(specifier: ts.Expression): string | undefined {
    if (ts.isStringLiteralLike(specifier)) return specifier.text;
    const checker = this.modules.checkerOf(specifier.getSourceFile());
    const type = checker.getTypeAtLocation(specifier);
    return type.isStringLiteral() ? type.value : undefined;
  }

  private targetOf(specifier: ts.Expression): Target | undefined {
    const text = this.textOf(specifier);
    return text === undefined
      ? text
      : this.modules.resolve(text, specifier.getSourceFile());
  }

  private linkComputed({ node, specifier }: Link): void {
    const file = node.getSourceFile();
    const start = startOf(specifier);
    const folder = start.slice(0, start.lastIndexOf("/") + 1);
    const index = folder && this.modules.resolve(`${folder}index.js`, file);
    if (index && typeof index === "string")
      this.takeAll(index, file, node.getStart());
    else if (this.modules.mayLeadIn(start, file))
      this.unfollowed.push(this.placeOf(file, node.getStart()));
  }

  private link(node: ts.Node, target: Target): void {
    if (typeof target !== "string" && !this.passesOn(target)) return;
    if (ts.isImportDeclaration(node) || ts.isJSDocImportTag(node)) {
      const { name, namedBindings } = node.importClause ?? {};
      if (name)
        this.take(target, "default", name, (inner) => this.bind(name, inner));
      if (!namedBindings) return;
      if (ts.isNamespaceImport(namedBindings))
        return this.bind(namedBindings.name, target);
      for (const { name, propertyName = name } of namedBindings.elements)
        this.take(target, propertyName.text, propertyName, (inner) =>
          this.bind(name, inner),
        );
    } else if (ts.isExportDeclaration(node)) {
      if (!node.exportClause || !ts.isNamedExports(node.exportClause)) return;
      for (const { name, propertyName = name } of node.exportClause.elements)
        this.take(target, propertyName.text, propertyName, () => {});
    } else if (ts.isImportTypeNode(node) && node.qualifier) {
      let first = node.qualifier;
      while (ts.isQualifiedName(first)) first = first.left;
      this.take(target, first.text, first, (inner) =>
        this.follow(first, inner),
      );
    } else if (isDynamicImport(node)) {
      this.followPromise(node, target);
    } else {
      this.follow(node, target);
    }
  }

  private passesOn(file: ts.SourceFile): boolean {
    const { stars, namespaces } = this.barrelOf(file);
    return stars.length > 0 || namespaces.size > 0;
  }

  private barrelOf(file: ts.SourceFile): Barrel {
    const known = this.barrels.get(file);
    if (known) return known;
    const barrel: Barrel = { stars: [], namespaces: new Map() };
    this.barrels.set(file, barrel);
    const locals = new Map<string, Target>();
    const note = (
      into: Map<string, Target>,
      target: Target,
      names: readonly (ts.ImportSpecifier | ts.ExportSpecifier)[],
    ): void => {
      for (const { name, propertyName = name } of names)
        this.search(target, propertyName.text, (inner) =>
          into.set(name.text, inner),
        );
    };
    for (const [{ node }, target] of this.links.get(file) ?? []) {
      if (ts.isExportDeclaration(node) && !node.exportClause)
        barrel.stars.push(target);
      const clause = ts.isExportDeclaration(node)
        ? node.exportClause
        : ts.isImportDeclaration(node) && node.importClause?.namedBindings;
      if (!target || !clause) continue;
      const into = ts.isExportDeclaration(node) ? barrel.namespaces : locals;
      if ("elements" in clause) note(into, target, clause.elements);
      else into.set(clause.name.text, target);
    }
    for (const { moduleSpecifier, exportClause } of file.statements.filter(
      ts.isExportDeclaration,
    )) {
      if (moduleSpecifier || !exportClause || !ts.isNamedExports(exportClause))
        continue;
      for (const { name, propertyName = name } of exportClause.elements) {
        const target = locals.get(propertyName.text);
        if (target) barrel.namespaces.set(name.text, target);
      }
    }
    return barrel;
  }

  /** The modules that a name may come from, unless a file of the user's declares it. */
  private search(
    start: Target,
    name: string,
    onModule: OnModule,
  ): (string | undefined)[] {
    const reached = new Set<Target | undefined>([start]);
    for (const target of reached) {
      if (typeof target !== "object") continue;
      const { stars, namespaces } = this.barrelOf(target);
      if (namespaces.has(name)) onModule(namespaces.get(name)!);
      if (
        namespaces.has(name) ||
        ((reached.size > 1 || stars.length > 0) && this.declares(target, name))
      )
        return [];
      for (const star of stars) reached.add(star);
    }
    return [...reached].filter((target) => typeof target !== "object");
  }

  private declares(file: ts.SourceFile, name: string): boolean {
    const symbol = this.modules.checkerOf(file).getSymbolAtLocation(file);
    return symbol?.exports?.has(ts.escapeLeadingUnderscores(name)) ?? false;
  }

  private take(
    target: Target,
    name: string,
    at: ts.Node,
    onModule: OnModule,
  ): void {
    const sources = this.search(target, name, onModule);
    const modules = sources.filter((source) => source !== undefined);
    if (modules.length === 0) return;
    const mayBeOthers = modules.length < sources.length;
    this.found.push({
      modules,
      name,
      mayBeOthers,
      ...this.placeOf(at.getSourceFile(), at.getStart()),
    });
  }

  private takeAll(
    target: Target | undefined,
    file: ts.SourceFile,
    offset: number,
  ): void {
    if (target === undefined || this.whole.has(target)) return;
    this.whole.add(target);
    if (typeof target === "string") {
      this.found.push({ modules: [target], ...this.placeOf(file, offset) });
      return;
    }
    const { stars, namespaces } = this.barrelOf(target);
    for (const inner of [...stars, ...namespaces.values()])
      this.takeAll(inner, file, offset);
  }

  private publish(file: ts.SourceFile): void {
    const last = file.statements.findLast(ts.isExportDeclaration);
    if (!last) return;
    for (const [{ node }, target] of this.links.get(file) ?? []) {
      if (
        ts.isExportDeclaration(node) &&
        !(node.exportClause && ts.isNamedExports(node.exportClause))
      )
        this.takeAll(target, file, node.getStart());
    }
    this.takeAll(file, file, last.getStart());
  }

  private template(file: ts.SourceFile, text: string): void {
    for (const { index, 1: specifier } of text.matchAll(TEMPLATE_IMPORT)) {
      if (file.text[index] === " ")
        this.takeAll(this.modules.resolve(specifier!, file), file, index);
    }
  }

  /** `name` declares a variable, or several, from a whole module. */
  private bind(name: ts.BindingName, target: Target): void {
    const file = name.getSourceFile();
    if (ts.isArrayBindingPattern(name))
      return this.takeAll(target, file, name.getStart());
    if (ts.isObjectBindingPattern(name)) {
      for (const element of name.elements) {
        const key = element.dotDotDotToken
          ? undefined
          : keyOf(element.propertyName ?? element.name);
        if (key === undefined) this.takeAll(target, file, element.getStart());
        else
          this.take(target, key, element, (inner) =>
            this.bind(element.name, inner),
          );
      }
      return;
    }
    if (isExported(name.parent))
      return this.takeAll(target, file, name.getStart());
    for (const reference of this.referencesTo(name))
      this.follow(reference, target);
    const { text, isComponent } = this.modules.originals.get(file)!;
    if (!isComponent) return;
    for (const { index, 0: word } of text.matchAll(/(?<![\w$./-])[\w$]+/g)) {
      if (word === name.text && file.text[index] === " ")
        this.takeAll(target, file, index);
    }
  }

  private referencesTo(name: ts.Identifier): ts.Node[] {
    const file = name.getSourceFile();
    const checker = this.modules.checkerOf(file);
    const symbolAt = (node: ts.Node): ts.Symbol | undefined => {
      const { parent } = node;
      if (ts.isShorthandPropertyAssignment(parent))
        return checker.getShorthandAssignmentValueSymbol(parent);
      if (ts.isExportSpecifier(parent))
        return checker.getExportSpecifierLocalTargetSymbol(parent);
      return checker.getSymbolAtLocation(node);
    };
    return nodesOf(file, (node) => {
      const isAlike =
        node !== name && ts.isIdentifier(node) && node.text === name.text;
      return isAlike && symbolAt(node) === symbolAt(name) ? node : undefined;
    });
  }

  /** `node` stands for a whole module. */
  private follow(node: ts.Node, target: Target): void {
    const { parent } = node;
    const member = memberRead(node);
    if (member)
      return this.take(target, member.text, member, (inner) =>
        this.follow(parent, inner),
      );
    if (ts.isExportSpecifier(parent)) {
      // A barrel's importers say what they take, where it exports what it has imported.
      if (this.barrelOf(node.getSourceFile()).namespaces.has(parent.name.text))
        return;
    } else if (
      (ts.isVariableDeclaration(parent) && parent.initializer === node) ||
      ts.isImportEqualsDeclaration(parent)
    ) {
      return this.bind(parent.name, target);
    } else if (
      ts.isParenthesizedExpression(parent) ||
      ts.isParenthesizedTypeNode(parent) ||
      ts.isTypeQueryNode(parent) ||
      ts.isNonNullExpression(parent)
    ) {
      return this.follow(parent, target);
    }
    if (!ts.isExpressionStatement(parent))
      this.takeAll(target, node.getSourceFile(), node.getStart());
  }

  /** `node` is `import(...)`. */
  private followPromise(node: ts.Node, target: Target): void {
    const { parent } = node;
    if (ts.isAwaitExpression(parent)) return this.follow(parent, target);
    if (ts.isExpressionStatement(parent) || ts.isVoidExpression(parent)) return;
    const call = parent.parent;
    const callback =
      memberRead(node)?.text === "then" &&
      ts.isCallExpression(call) &&
      call.arguments[0];
    if (
      !callback ||
      (!ts.isArrowFunction(callback) && !ts.isFunctionExpression(callback))
    )
      return this.takeAll(target, node.getSourceFile(), node.getStart());
    const [parameter] = callback.parameters;
    if (parameter?.dotDotDotToken)
      this.takeAll(target, node.getSourceFile(), node.getStart());
    else if (parameter) this.bind(parameter.name, target);
  }

  placeOf(file: ts.SourceFile, offset: number): Position {
    const { line, character } = file.getLineAndCharacterOfPosition(offset);
    return {
      file: shown(this.modules.originals.get(file)!.path),
      line: line + 1,
      column: character + 1,
    };
  }
}
