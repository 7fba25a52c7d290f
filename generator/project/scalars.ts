// Finds the faults in the option `scalars`. A scalar's module is parsed, and never run.
import { relative } from "node:path";
import type { ts as TypeScript } from "ts-morph";
import { ts } from "../kit/files/project.js";
import type { Api } from "../model/api.js";
import { scalarOf } from "../model/revival.js";
import type { OwnScalar, Schema } from "../model/schema.js";
import { usedSchemas } from "../model/uses.js";
import { appliedWith, visitSchema } from "../model/walk.js";
import { ownScalar } from "../spec/schema/own-scalars.js";
import type { Report } from "../support/diagnostics/diagnostic.js";
import type { Location } from "../support/diagnostics/location.js";
import type { ReadSettings } from "./options.js";

type ReadFile = (path: string) => Uint8Array;

function boundNames(name: TypeScript.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return [...name.elements].flatMap((element) =>
    ts.isBindingElement(element) ? boundNames(element.name) : [],
  );
}

/** `*` stands for the exports of another module. */
function exportsOf(statement: TypeScript.Statement): string[] {
  if (ts.isExportDeclaration(statement)) {
    const { exportClause: clause, isTypeOnly } = statement;
    if (isTypeOnly) return [];
    if (!clause) return ["*"];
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

function moduleFault(
  { file, exported }: OwnScalar,
  readFile: ReadFile,
): { cause: string; mend: string } | undefined {
  const shown = relative("", file);
  let text: string;
  try {
    text = new TextDecoder().decode(readFile(file));
  } catch {
    return {
      cause: `its module ${shown} cannot be read`,
      mend: "Give the path of a source file from the config's folder, with the extension that it has on disk.",
    };
  }
  const names = ts
    .createSourceFile(file, text, ts.ScriptTarget.Latest)
    .statements.flatMap(exportsOf);
  if (names.includes(exported) || names.includes("*")) return undefined;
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
    const fault = moduleFault(ownScalar(key, settings)!, readFile);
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
