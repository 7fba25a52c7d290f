// Finds the faults in the option `scalars`. A scalar's module is parsed, and never run.
import { dirname, isAbsolute, relative, resolve } from "node:path";
import type { ts as TypeScript } from "ts-morph";
import { ts } from "../kit/files/project.js";
import type { Api } from "../model/api.js";
import { scalarOf } from "../model/revival.js";
import type { OwnScalar, Schema } from "../model/schema.js";
import { usedSchemas } from "../model/uses.js";
import { appliedWith, visitSchema } from "../model/walk.js";
import { readBytes } from "../spec/load/bytes.js";
import { ownScalar } from "../spec/schema/own-scalars.js";
import type { Report } from "../support/diagnostics/diagnostic.js";
import type { Location } from "../support/diagnostics/location.js";
import { findUp } from "../support/paths.js";
import type { ReadSettings, Settings } from "./options.js";

type ReadFile = (path: string) => Uint8Array;

function boundNames(name: TypeScript.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return [...name.elements].flatMap((element) =>
    ts.isBindingElement(element) ? boundNames(element.name) : [],
  );
}

/** Stands for exports that are not known. */
const ANY = "*";

/** `exportsIn` gives the exports of another module. */
function exportsOf(
  statement: TypeScript.Statement,
  exportsIn: (specifier: string) => string[],
): string[] {
  if (ts.isExportAssignment(statement))
    return statement.isExportEquals ? [ANY] : [];
  if (ts.isExportDeclaration(statement)) {
    const { exportClause: clause, isTypeOnly, moduleSpecifier } = statement;
    if (isTypeOnly) return [];
    if (!clause)
      return exportsIn((moduleSpecifier as TypeScript.StringLiteral).text);
    if (ts.isNamespaceExport(clause)) return [clause.name.text];
    return clause.elements
      .filter((one) => !one.isTypeOnly)
      .map(({ name }) => name.text);
  }
  const modifiers = ts.canHaveModifiers(statement)
    ? ts.getModifiers(statement)
    : undefined;
  const has = (kind: TypeScript.SyntaxKind): boolean =>
    modifiers?.some((one) => one.kind === kind) ?? false;
  if (!has(ts.SyntaxKind.ExportKeyword) || has(ts.SyntaxKind.DefaultKeyword))
    return [];
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) =>
      boundNames(name),
    );
  const isValue =
    ts.isClassDeclaration(statement) ||
    ts.isFunctionDeclaration(statement) ||
    ts.isModuleDeclaration(statement);
  return isValue && statement.name ? [statement.name.text] : [];
}

/** Finds a module as a bundler does, with the aliases of the tsconfig that is nearest to the importer. */
function findModule(specifier: string, importer: string): string | undefined {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const tsconfig = findUp(dirname(importer), "tsconfig.json");
  const parsed = tsconfig
    ? ts.getParsedCommandLineOfConfigFile(tsconfig, undefined, {
        ...host,
        readDirectory: () => [],
      })
    : undefined;
  const options = {
    ...parsed?.options,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  return ts.resolveModuleName(specifier, importer, options, host).resolvedModule
    ?.resolvedFileName;
}

/** Throws where the file cannot be read. */
function exportsAt(
  file: string,
  readFile: ReadFile,
  seen = new Set<string>(),
): string[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const text = new TextDecoder().decode(readFile(file));
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const isCommonJs = /\.c?js$/.test(file) && !ts.isExternalModule(source);
  if (isCommonJs) return [ANY];
  return source.statements.flatMap((statement) =>
    exportsOf(statement, (specifier) => {
      const found = findModule(specifier, file);
      return found ? exportsAt(found, readBytes, seen) : [ANY];
    }),
  );
}

function moduleFault(
  { file, exported }: OwnScalar,
  { output = "" }: Partial<Settings>,
  readFile: ReadFile,
): { cause: string; mend: string } | undefined {
  const isFile = isAbsolute(file);
  const shown = isFile ? relative("", file) : file;
  const found = isFile ? file : findModule(file, resolve(output, "types.ts"));
  if (!found) {
    return {
      cause: `its module ${shown} is not found from the client's folder`,
      mend: "Install or build that package. For a file, begin its path with `./`.",
    };
  }
  let names: string[];
  try {
    // A package is no part of the revision that `diff` reads.
    names = exportsAt(found, isFile ? readFile : readBytes);
  } catch {
    return {
      cause: `its module ${shown} cannot be read`,
      mend: "Give the path of a source file from the config's folder, with the extension that it has on disk.",
    };
  }
  if (names.includes(exported) || names.includes(ANY)) return undefined;
  return {
    cause: `${shown} exports no value named ${exported}${names.length > 0 ? `, only ${names.join(", ")}` : ""}`,
    mend: `Export \`const ${exported} = { decode, encode }\` there, or correct the name.`,
  };
}

/** A fault is shown at the first schema that has the scalar, or else at `root`. */
export function checkScalars(
  api: Api,
  settings: ReadSettings,
  root: Location,
  readFile: ReadFile,
  report: Report,
): void {
  const definitions = [...api.definitions.values()];
  const headers = api.operations.flatMap(({ responses }) =>
    responses.flatMap((one) => one.headers ?? []),
  );
  const uses = new Map<string, Schema>();
  for (const schema of [
    ...[...definitions, ...headers].map((one) => one.schema),
    ...usedSchemas(api),
  ]) {
    visitSchema(schema, (part) => {
      const key = scalarOf(part)?.key;
      if (key !== undefined && !uses.get(key)?.at) uses.set(key, part);
    });
  }
  for (const key of Object.keys(settings.scalars ?? {})) {
    const named = definitions.find(
      ({ name, declared }) => declared && name === key,
    );
    const at = named?.schema.at ?? uses.get(key)?.at ?? root;
    const subject = `The scalar ${JSON.stringify(key)}`;
    const fault = moduleFault(ownScalar(key, settings)!, settings, readFile);
    if (fault)
      report({
        code: "invalid-scalar",
        at,
        message: `${subject} is missing: ${fault.cause}.`,
        mend: fault.mend,
      });
    if (named && !appliedWith(named.schema, api.definitions).some(scalarOf)) {
      report({
        code: "invalid-scalar",
        at,
        message: `${subject} names a schema that is not a plain string or number.`,
        mend: "Remove it from the option `scalars`.",
      });
    } else if (!uses.has(key) && !settings.include && !settings.exclude) {
      report({
        code: "unused-scalar",
        at,
        message: `${subject} is neither a format nor the name of a schema in this spec.`,
        mend: "Correct its key in the option `scalars`, or remove it.",
      });
    }
  }
}
