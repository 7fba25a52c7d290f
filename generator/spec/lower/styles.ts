import { suggestion } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { Parameter, Serialization, Style } from "../../model/api.js";
import type { Context } from "./context.js";
import { flagOf, type Part } from "./part.js";

type Place = Parameter["in"];

/** The first of each is the default. */
const STYLES: Record<Place, readonly [Style, ...Style[]]> = {
  path: ["simple", "label", "matrix"],
  query: ["form", "spaceDelimited", "pipeDelimited", "deepObject"],
  querystring: ["form"],
  header: ["simple"],
  cookie: ["form", "cookie"],
};

const COLLECTION_FORMATS = new Map<string, Style>([
  ["ssv", "spaceDelimited"],
  ["tsv", "tabDelimited"],
  ["pipes", "pipeDelimited"],
]);

export function isPlace(text: string): text is Place {
  return Object.hasOwn(STYLES, text);
}

export function defaultSerialization(place: Place): Serialization {
  const [style] = STYLES[place];
  return { style, explode: style === "form", allowReserved: false };
}

function chosen<T extends string>(
  node: SpecNode,
  allowed: readonly [T, ...T[]],
  place: Place,
  { report }: Context,
): T {
  const { text } = node;
  const choice = allowed.find((name) => name === (text ?? allowed[0]));
  if (choice) return choice;
  report({
    code: "invalid-field",
    at: node,
    message: `${quoted(text!)} is not a ${node.key} for the ${place}, so \`${allowed[0]}\` is used.`,
    mend: suggestion(text!, allowed, `Use one of: ${allowed.join(", ")}.`),
  });
  return allowed[0];
}

/** From a Swagger 2.0 parameter's `collectionFormat`. */
function collectionSerialization(
  part: Part,
  place: Place,
  context: Context,
): Serialization {
  const plain = defaultSerialization(place);
  if (part.get("type").value !== "array") return plain;
  const format = chosen(
    part.get("collectionFormat"),
    [
      "csv",
      ...COLLECTION_FORMATS.keys(),
      ...(place === "query" ? ["multi"] : []),
    ],
    place,
    context,
  );
  const style = COLLECTION_FORMATS.get(format) ?? plain.style;
  return { ...plain, style, explode: format === "multi" };
}

/** Of a parameter, or of a form's field, which is written as a query parameter is. */
export function lowerSerialization(
  part: Part,
  place: Place,
  context: Context,
): Serialization {
  if (context.spec.version === "2.0") {
    return collectionSerialization(part, place, context);
  }
  const style = chosen(part.get("style"), STYLES[place], place, context);
  const explodes = ["form", "cookie", "deepObject"].includes(style);
  return {
    style,
    explode: flagOf(part.get("explode"), context) ?? explodes,
    allowReserved: flagOf(part.get("allowReserved"), context) ?? false,
  };
}
