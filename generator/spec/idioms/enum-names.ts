// An enum of numbers says little, so back ends list the names that its values have in their code.
import type { Json } from "../../support/json.js";
import type { Notes } from "../../model/schema.js";
import type { SchemaReader } from "../schema/reader.js";

const EXTENSIONS = ["x-enum-varnames", "x-enumNames"];

export function valueNamesOf(reader: SchemaReader): Notes["valueNames"] {
  const extension = EXTENSIONS.find((name) => reader.has(name));
  const listed = extension && reader.list("enum");
  if (!listed) return undefined;
  const names = reader
    .get(extension)
    .items()
    .flatMap(({ text }) => text ?? []);
  const all = listed.map(({ value }) => value as Json);
  // `null` has no name in the back end's code.
  const values =
    names.length < all.length ? all.filter((value) => value !== null) : all;
  if (names.length !== values.length || new Set(names).size !== names.length) {
    return reader.ignore(
      extension,
      "a list with a name of its own for each value of `enum`",
    );
  }
  return names.map((name, index) => ({ name, value: values[index]! }));
}
