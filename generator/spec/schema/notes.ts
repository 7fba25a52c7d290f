import type { Json } from "../../model/json.js";
import type { Example, Notes } from "../../model/schema.js";
import type { Site } from "./site.js";

function examplesOf(site: Site): Example[] | undefined {
  const nodes = [
    ...(site.has("example") ? [site.node.get("example")] : []),
    ...(site.has("examples") ? site.node.get("examples").items() : []),
  ];
  return nodes.length > 0
    ? nodes.map((at) => ({ value: at.value as Json, at }))
    : undefined;
}

export function notesOf(site: Site): Notes | undefined {
  let notes: { -readonly [Key in keyof Notes]: Notes[Key] } | undefined;
  const note = <Key extends keyof Notes>(key: Key, value: Notes[Key]): void => {
    if (value !== undefined) (notes ??= {})[key] = value;
  };
  note("title", site.text("title"));
  note("description", site.text("description"));
  note("deprecated", site.flag("deprecated"));
  note("default", site.raw["default"] as Json | undefined);
  note("examples", examplesOf(site));
  note("readOnly", site.flag("readOnly"));
  note("writeOnly", site.flag("writeOnly"));
  return notes;
}
