import { factsOf } from "../../model/facts.js";
import { byText } from "../../text/words.js";
import { addValidators } from "../../kit/guards.js";
import { Module, type EmitContext } from "../../kit/module.js";
import { addTypeDeclarations } from "./declarations.js";

/** The modules of types and of validators, each in the order of its names. */
export function emitSchemas(context: EmitContext): Module[] {
  const { api, names, homeOf } = context;
  const facts = factsOf(api.definitions);
  const modules = new Map<string, Module>();
  const moduleAt = (path: string): Module =>
    modules.get(path) ??
    modules.set(path, new Module(path, context)).get(path)!;
  const sorted = [...api.definitions.values()]
    .map((definition) => ({
      definition,
      name: names.definition(definition.id).type,
    }))
    .sort((a, b) => byText(a.name, b.name));
  for (const { definition } of sorted) {
    const home = homeOf(definition.id);
    addTypeDeclarations(definition, moduleAt(home.types), facts);
    addValidators(definition, moduleAt(home.validators));
  }
  return [...modules.values()];
}
