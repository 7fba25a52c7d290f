import { posix } from "node:path";
import type { StatementStructures } from "ts-morph";
import { HELPERS, type Helper } from "../model/checks/helpers.js";
import type { EntryNames } from "../plan/names/entries.js";
import type { Plan } from "../plan/plan.js";
import { byText } from "../support/words.js";
import type { RuntimeName } from "./link/link.js";
import { StructureKind } from "./morph.js";
import type {
  RuntimeType,
  RuntimeValue,
  TypeModule,
  TypeName,
  ValueModule,
  ValueName,
} from "./runtime/index.js";

export type Statement = StatementStructures | string;

/** A path into the runtime is refused here, since only `value` and `type` check one. */
type NotRuntime<From> = From extends `runtime/${string}` ? never : From;

interface Import {
  readonly local: string;
  typeOnly: boolean;
}

/**
 * One generated source file. Emitters ask it for the names that they use, and it works out the imports.
 * A module is named by its path from the client's root, without an extension: `operations/pets`.
 */
export class Module {
  readonly path: string;
  readonly plan: Plan;
  /** The names that this module's output has claimed. */
  private readonly claimed: EntryNames | undefined;
  private readonly body: Statement[] = [];
  private readonly imports = new Map<string, Map<string, Import>>();
  /** What it imports or exports of the runtime. */
  readonly runtimeNames: RuntimeName[] = [];
  private readonly locals = new Set<string>();

  constructor(path: string, plan: Plan, claimed?: EntryNames) {
    this.path = path;
    this.plan = plan;
    this.claimed = claimed;
  }

  add(...statements: Statement[]): void {
    this.body.push(...statements);
  }

  isFree(name: string): boolean {
    return !this.isAllotted(name) && !this.locals.has(name);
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
    return this.isAllotted(name) ? `globalThis.${name}` : name;
  }

  /** Imports a value of the runtime, and gives its name here. That is an alias if the spec uses the name. */
  value(...[from, name]: RuntimeValue): string {
    return this.use(from, name, false, () => this.local(name));
  }

  /** As `value`, for a type. */
  type(...[from, name]: RuntimeType): string {
    return this.use(from, name, true, () => this.local(name));
  }

  /** As `value`, for a function that guards are made of. */
  helper(name: Helper): string {
    return this.use(HELPERS[name].module, name, false, () => this.local(name));
  }

  /** As `value`, from a package or from a generated module that the client does not export. */
  valueFrom<From extends string>(from: NotRuntime<From>, name: string): string {
    return this.use(from, name, false, () => this.local(name));
  }

  /** As `valueFrom`, for a type. */
  typeFrom<From extends string>(from: NotRuntime<From>, name: string): string {
    return this.use(from, name, true, () => this.local(name));
  }

  /** A type of the runtime whose name is reserved for it, and so is never renamed. */
  reservedType(...[from, name]: RuntimeType): string {
    return this.use(from, name, true, () => name);
  }

  /** Exports all that a generated module exports. */
  reexportAll(from: string): void {
    this.add({
      kind: StructureKind.ExportDeclaration,
      moduleSpecifier: this.specifier(from),
    });
  }

  /** Exports values of the runtime from this module. */
  reexportValues<From extends ValueModule>(
    from: From,
    ...names: ValueName<From>[]
  ): void {
    this.reexport(from, names, false);
  }

  /** As `reexportValues`, for types. */
  reexportTypes<From extends TypeModule>(
    from: From,
    ...names: TypeName<From>[]
  ): void {
    this.reexport(from, names, true);
  }

  /** A value that the client, or this output, exports under this name. */
  exportedValue<From extends string>(
    from: NotRuntime<From>,
    name: string,
  ): string {
    return this.use(from, name, false, () => this.importedAs(name));
  }

  /** As `exportedValue`, for a type. */
  exportedType<From extends string>(
    from: NotRuntime<From>,
    name: string,
  ): string {
    return this.use(from, name, true, () => this.importedAs(name));
  }

  /** The import specifier of a module. A package is written `npm:name`. */
  specifier(target: string): string {
    if (target.startsWith("npm:")) return target.slice("npm:".length);
    const path = posix.relative(
      `/${posix.dirname(this.path)}`,
      `/${posix.dirname(target)}`,
    );
    const file = posix.join(path, posix.basename(target));
    const prefix = file.startsWith("../") ? "" : "./";
    return `${prefix}${file}${this.plan.settings.importExtension}`;
  }

  /** The imports, then the body. */
  statements(): Statement[] {
    const imports = [...this.imports]
      .map(([from, names]) => ({ from: this.specifier(from), names }))
      .sort((a, b) => byText(a.from, b.from))
      .map(({ from, names }): Statement => {
        const isTypeOnly = [...names.values()].every((use) => use.typeOnly);
        const namedImports = [...names]
          .sort(([a], [b]) => byText(a, b))
          .map(([name, { local, typeOnly }]) => ({
            name,
            alias: local === name ? undefined : local,
            isTypeOnly: typeOnly && !isTypeOnly,
          }));
        return {
          kind: StructureKind.ImportDeclaration,
          moduleSpecifier: from,
          isTypeOnly,
          namedImports,
        };
      });
    return [...imports, ...this.body];
  }

  /** Whether the name comes from the spec, and so may be declared or imported here. */
  private isAllotted(name: string): boolean {
    return (
      this.plan.clientNames.has(name) ||
      Boolean(this.claimed?.derived.has(name))
    );
  }

  /** An entry such as `queries.ts` may declare a name that the client also exports. The import then gets an alias. */
  private importedAs(name: string): string {
    const isShadowed =
      this.plan.clientNames.has(name) && this.claimed?.has(name);
    return isShadowed ? this.local(name) : name;
  }

  private reexport(from: string, names: string[], isTypeOnly: boolean): void {
    if (names.length === 0) return;
    this.add({
      kind: StructureKind.ExportDeclaration,
      moduleSpecifier: this.specifier(this.fileOf(from, names)),
      isTypeOnly,
      namedExports: names,
    });
  }

  /** The file that holds these exports of a module. For the runtime, that is the copy of its part. */
  private fileOf(from: string, names: readonly string[]): string {
    const [folder, part] = from.split("/");
    if (folder !== "runtime") return from;
    for (const name of names) this.runtimeNames.push([part!, name]);
    return `runtime/${part}`;
  }

  private use(
    source: string,
    name: string,
    typeOnly: boolean,
    takeLocal: () => string,
  ): string {
    if (source === this.path) return name;
    const from = this.fileOf(source, [name]);
    const names = this.imports.get(from) ?? new Map<string, Import>();
    this.imports.set(from, names);
    const use = names.get(name) ?? { local: takeLocal(), typeOnly };
    use.typeOnly &&= typeOnly;
    names.set(name, use);
    return use.local;
  }
}
