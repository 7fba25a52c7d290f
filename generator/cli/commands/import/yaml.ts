import { Document, isMap, isScalar, visit } from "yaml";
import type { Fields } from "./fragment.js";

const LINE_WIDTH = 120;
/** A list of scalars with more text than this gets a line for each. */
const SHORT_LIST = 60;

function spaceOut(map: unknown): void {
  if (!isMap(map)) return;
  for (const { key } of map.items.slice(1)) {
    if (isScalar(key)) key.spaceBefore = true;
  }
}

/** YAML as a person would lay it out: no aliases, short lists on one line, and blank lines between the parts. */
export function toYaml(spec: Fields): string {
  // Readers of YAML 1.1 would take a bare `on` or `no` for a boolean.
  const document = new Document(spec, {
    aliasDuplicateObjects: false,
    compat: "yaml-1.1",
  });
  visit(document, {
    Seq(_, list) {
      list.flow =
        list.items.every(isScalar) &&
        list.items.join(", ").length <= SHORT_LIST;
    },
  });
  spaceOut(document.contents);
  for (const path of [["paths"], ["components"], ["components", "schemas"]]) {
    spaceOut(document.getIn(path));
  }
  return document.toString({
    lineWidth: LINE_WIDTH,
    flowCollectionPadding: false,
    // Keeps a long reference on one line, where a search finds it.
    doubleQuotedAsJSON: true,
  });
}
