import { byText } from "../../text/words.js";
import type { EmitContext } from "../../kit/module.js";

/** The name of each definition's factory, by id. `Pet` gets `mockPet`, and a `pet` beside it `mockPet_`. */
export function factoryNames({ api, names }: EmitContext): Map<string, string> {
  const types = [...api.definitions.keys()]
    .map((id) => ({ id, type: names.definition(id).type }))
    .sort((a, b) => byText(a.type, b.type));
  const taken = new Set<string>();
  return new Map(
    types.map(({ id, type }) => {
      let name = `mock${type.replace(/^./u, (first) => first.toUpperCase())}`;
      while (taken.has(name) || names.has(name)) name += "_";
      taken.add(name);
      return [id, name];
    }),
  );
}
