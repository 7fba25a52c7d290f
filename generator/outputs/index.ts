import type { Api } from "../model/api.js";
import type { Names } from "../plan/names/names.js";
import { byText } from "../text/words.js";
import type { Settings } from "../options.js";
import { emitClientModule } from "./client/client.js";
import { layOut } from "../plan/layout.js";
import { emitMocks } from "./mocks/index.js";
import { Module, type EmitContext } from "../kit/module.js";
import { emitOperations } from "./client/operations/index.js";
import { StructureKind } from "../kit/morph.js";
import { emitQueries } from "./tanstack/index.js";
import { emitReference } from "./reference/index.js";
import { render } from "../kit/render.js";
import { runtimeFiles } from "../kit/runtime-files.js";
import { emitSchemas } from "./types/index.js";
import { emitSecurity } from "./client/security.js";

function emitEntry(modules: readonly Module[], context: EmitContext): Module {
  const entry = new Module("index", context);
  for (const path of modules.map((module) => module.path).sort(byText)) {
    entry.add({
      kind: StructureKind.ExportDeclaration,
      moduleSpecifier: entry.specifier(path),
    });
  }
  return entry;
}

/** A client's files, by their path in its folder: not yet formatted, and without the header. */
export function emitClient(
  api: Api,
  names: Names,
  settings: Settings,
): Map<string, string> {
  const context: EmitContext = {
    api,
    names,
    settings,
    homeOf: layOut(api, names),
  };
  const exported = [
    emitClientModule(context),
    ...emitOperations(context),
    ...emitSchemas(context),
  ];
  const modules = [
    ...exported,
    ...emitSecurity(context),
    emitEntry(exported, context),
    ...(settings.mocks ? emitMocks(context) : []),
    ...(settings.tanstackQuery ? [emitQueries(context)] : []),
  ];
  return new Map([
    ...render(modules),
    ...emitReference(context),
    ...runtimeFiles(
      modules.flatMap((module) => module.imported()),
      settings.importExtension,
    ),
  ]);
}
