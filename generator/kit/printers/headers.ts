import type { Module } from "../files/module.js";
import { StructureKind } from "../files/morph.js";
import { typeOf } from "./types.js";
import { typeKey } from "../text/literals.js";
import { docOf } from "../text/notes.js";
import { block, either } from "../text/syntax.js";
import type { ApiResponse } from "../../model/api.js";
import { groupBy } from "../../support/collections.js";

/** Declares the type of the headers of these responses, and gives its name; `undefined` where they have none. */
export function declareHeaders(
  wanted: string,
  responses: readonly ApiResponse[],
  module: Module,
): string | undefined {
  const byName = groupBy(
    responses.flatMap(({ headers = [] }) => headers),
    ({ name }) => name,
  );
  if (byName.size === 0) return undefined;
  const members = [...byName].map(([name, headers]) => {
    const {
      schema,
      deprecated,
      description = schema.notes?.description,
    } = headers[0]!;
    const type = either([
      ...headers.map((one) => typeOf(one.schema, module)),
      "undefined",
    ]);
    return `${docOf({ description, deprecated })}readonly ${typeKey(name)}: ${type}`;
  });
  const name = module.local(wanted);
  // Unlike a private interface, an alias can be spelt out in a user's declaration file.
  module.add({
    kind: StructureKind.TypeAlias,
    name,
    type: block(members, ";"),
  });
  return name;
}
