import { posix } from "node:path";
import type { StatementStructures } from "ts-morph";
import type { Plan } from "../../plan/plan.js";
import { groupBy } from "../../support/collections.js";
import { byText } from "../../support/words.js";
import { StructureKind } from "./morph.js";
import type { ImportSymbol } from "./symbols.js";
import { TakenNames } from "./taken-names.js";

export type Statement = StatementStructures | string;

interface Import {
  /** It is a type only as long as no use needs the value. */
  symbol: ImportSymbol;
  readonly local: string;
}

/**
 * One generated source file. Emitters ask it for the names that they use, and it works out the imports.
 * A module is named by its path from the client's root, without an extension: `operations/pets`.
 */
export class Module {
  readonly path: string;
  readonly plan: Plan;
  /** What must stand before the imports, such as `"use client"`. */
  prologue = "";
  private readonly taken: TakenNames;
  private readonly body: Statement[] = [];
  private readonly imports = new Map<string, Import>();
  private readonly reexported: ImportSymbol[] = [];
  private readonly passedOn: Import[] = [];
  private readonly locals = new Set<string>();
  private readonly keptNames = new Set<string>();

  constructor(
    path: string,
    plan: Plan,
    taken = new TakenNames(plan.clientNames),
  ) {
    this.path = path;
    this.plan = plan;
    this.taken = taken;
  }

  add(...statements: Statement[]): void {
    this.body.push(...statements);
  }

  isFree(name: string): boolean {
    return !this.taken.isAllotted(name) && !this.locals.has(name);
  }

  /** Whether an import or a private declaration has the name. */
  binds(name: string): boolean {
    return this.locals.has(name) || this.keptNames.has(name);
  }

  /** Takes a name for a private declaration, clear of the client's exports and of this module's names. */
  local(wanted: string): string {
    let name = wanted;
    while (!this.isFree(name)) name += "_";
    this.locals.add(name);
    return name;
  }

  /** A global such as `Blob`, which a name from the spec may hide. */
  global(name: string): string {
    return this.taken.isAllotted(name) ? `globalThis.${name}` : name;
  }

  /** Gives the name to write for a symbol, and sees to its import. */
  use(symbol: ImportSymbol): string {
    const { name, from, origin, isType, alias = name } = symbol;
    const isGenerated = origin === "entry" || origin === "module";
    if (isGenerated && from === this.path) return name;
    const key = `${name} ${from} ${isGenerated || origin}`;
    const known = this.imports.get(key);
    if (known) {
      if (!isType) known.symbol = symbol;
      return known.local;
    }
    const keepsName = origin === "entry" && !this.taken.isShadowed(name);
    const local = keepsName ? name : this.local(alias);
    if (local === name) this.keptNames.add(name);
    this.imports.set(key, { symbol, local });
    return local;
  }

  /** Exports symbols of other modules from this one. */
  reexport(...symbols: ImportSymbol[]): void {
    this.reexported.push(...symbols);
    const bySource = groupBy(symbols, (symbol) => this.sourceOf(symbol));
    for (const [moduleSpecifier, group] of bySource) {
      const isTypeOnly = group.every(({ isType }) => isType);
      this.add({
        kind: StructureKind.ExportDeclaration,
        moduleSpecifier,
        isTypeOnly,
        namedExports: group.map(({ name, isType }) => ({
          name,
          isTypeOnly: isType && !isTypeOnly,
        })),
      });
    }
  }

  /** Imports a symbol and exports it, by a name that was allotted to this module. */
  passOn(symbol: ImportSymbol, local: string): void {
    this.imports.set(local, { symbol, local });
    this.passedOn.push({ symbol, local });
  }

  /** Exports all that a generated module exports. */
  reexportAll(from: string): void {
    this.add({
      kind: StructureKind.ExportDeclaration,
      moduleSpecifier: this.specifier(from),
    });
  }

  /** The import specifier of a generated module. */
  specifier(target: string): string {
    const path = posix.relative(
      `/${posix.dirname(this.path)}`,
      `/${posix.dirname(target)}`,
    );
    const file = posix.join(path, posix.basename(target));
    const prefix = file.startsWith("../") ? "" : "./";
    return `${prefix}${file}${this.plan.settings.importExtension}`;
  }

  /** All that it imports or exports from elsewhere. */
  symbols(): ImportSymbol[] {
    const imported = [...this.imports.values()].map(({ symbol }) => symbol);
    return [...imported, ...this.reexported];
  }

  runtimeSymbols(): ImportSymbol[] {
    return this.symbols().filter(({ origin }) => origin === "runtime");
  }

  /** The imports, then the body. */
  statements(): Statement[] {
    const sorted = [...this.imports.values()].sort((a, b) =>
      byText(a.symbol.name, b.symbol.name),
    );
    const namespaces = sorted
      .filter(({ symbol }) => symbol.name === "*")
      .map(({ symbol, local }): Statement => ({
        kind: StructureKind.ImportDeclaration,
        moduleSpecifier: symbol.from,
        isTypeOnly: symbol.isType,
        namespaceImport: local,
      }));
    const named = sorted.filter(({ symbol }) => symbol.name !== "*");
    const imports = [...groupBy(named, ({ symbol }) => this.sourceOf(symbol))]
      .sort(([a], [b]) => byText(a, b))
      .map(([moduleSpecifier, group]): Statement => {
        const isTypeOnly = group.every(({ symbol }) => symbol.isType);
        return {
          kind: StructureKind.ImportDeclaration,
          moduleSpecifier,
          isTypeOnly,
          namedImports: group.map(({ symbol: { name, isType }, local }) => ({
            name,
            alias: local === name ? undefined : local,
            isTypeOnly: isType && !isTypeOnly,
          })),
        };
      });
    const prologue = this.prologue ? [this.prologue] : [];
    return [
      ...prologue,
      ...namespaces,
      ...imports,
      ...this.passedExports(),
      ...this.body,
    ];
  }

  private passedExports(): Statement[] {
    if (this.passedOn.length === 0) return [];
    const isTypeOnly = this.passedOn.every(({ symbol }) => symbol.isType);
    const namedExports = this.passedOn.map(({ symbol, local }) => ({
      name: local,
      isTypeOnly: symbol.isType && !isTypeOnly,
    }));
    return [
      { kind: StructureKind.ExportDeclaration, isTypeOnly, namedExports },
    ];
  }

  private sourceOf({ from, origin }: ImportSymbol): string {
    if (origin === "package") return from;
    const path = origin === "runtime" ? `runtime/${from}` : from;
    const { shared } = this.plan;
    if (!shared || (origin !== "runtime" && origin !== "shared"))
      return this.specifier(path);
    const depth = shared.prefix.startsWith("../")
      ? this.path.split("/").length - 1
      : 0;
    return `${"../".repeat(depth)}${shared.prefix}${path}${shared.suffix}`;
  }
}
