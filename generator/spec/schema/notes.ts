import type { Json } from "../../support/json.js";
import type { Example, Notes } from "../../model/schema.js";
import { valueNamesOf } from "../idioms/enum-names.js";
import type { SchemaReader } from "./reader.js";

function examplesOf(reader: SchemaReader): Example[] | undefined {
  const nodes = [
    ...(reader.has("example") ? [reader.node.get("example")] : []),
    ...(reader.has("examples") ? reader.node.get("examples").items() : []),
  ];
  return nodes.length > 0
    ? nodes.map((at) => ({ value: at.value as Json, at }))
    : undefined;
}

export function notesOf(reader: SchemaReader): Notes | undefined {
  let notes: { -readonly [Key in keyof Notes]: Notes[Key] } | undefined;
  const note = <Key extends keyof Notes>(key: Key, value: Notes[Key]): void => {
    if (value !== undefined) (notes ??= {})[key] = value;
  };
  note("title", reader.text("title"));
  note("description", reader.text("description"));
  note("deprecated", reader.flag("deprecated"));
  note("default", reader.raw["default"] as Json | undefined);
  note("examples", examplesOf(reader));
  note("readOnly", reader.flag("readOnly"));
  note("writeOnly", reader.flag("writeOnly"));
  if (notes?.readOnly && notes.writeOnly) {
    reader.context.report({
      code: "invalid-keyword",
      at: reader.node.get("writeOnly"),
      message:
        "A property that is both `readOnly` and `writeOnly` is in no request and in no response.",
      mend: "Remove one of the two, or both if it goes both ways.",
    });
  }
  note("valueNames", valueNamesOf(reader));
  return notes;
}
