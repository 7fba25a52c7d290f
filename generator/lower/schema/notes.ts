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
  const stated = Object.entries({
    title: site.text("title"),
    description: site.text("description"),
    deprecated: site.flag("deprecated"),
    default: site.raw["default"],
    examples: examplesOf(site),
    readOnly: site.flag("readOnly"),
    writeOnly: site.flag("writeOnly"),
  }).filter(([, value]) => value !== undefined);
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}
