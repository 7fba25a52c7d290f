import type { Api } from "../model/api.js";
import type { Names } from "../names/names.js";
import { byText } from "../names/words.js";
import type { Settings } from "../options.js";
import { emitClientModule } from "./client.js";
import { layOut } from "./layout.js";
import { emitMocks } from "./mocks.js";
import { Module, type EmitContext } from "./module.js";
import { emitOperations } from "./operations/index.js";
import { StructureKind } from "./morph.js";
import { emitQueries } from "./queries.js";
import { emitReference } from "./reference/index.js";
import { render } from "./render.js";
import { runtimeFiles } from "./runtime-files.js";
import { emitSchemas } from "./schemas.js";
import { emitSecurity } from "./security.js";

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
