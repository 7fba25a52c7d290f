import { suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { Parameter, Serialization, Style } from "../../model/api.js";
import type { Context } from "./context.js";
import { flagOf, type OpenApiObject } from "./objects.js";

type ParameterLocation = Parameter["in"];

/** The styles that each location allows. The first is its default. */
const STYLES: Record<ParameterLocation, readonly [Style, ...Style[]]> = {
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

export function isParameterLocation(text: string): text is ParameterLocation {
  return Object.hasOwn(STYLES, text);
}

export function defaultSerialization(
  location: ParameterLocation,
): Serialization {
  const [style] = STYLES[location];
  return { style, explode: style === "form", allowReserved: false };
}

function chosen<T extends string>(
  node: SpecNode,
  allowed: readonly [T, ...T[]],
  location: ParameterLocation,
  { report }: Context,
): T {
  const { text } = node;
  const choice = allowed.find((name) => name === (text ?? allowed[0]));
  if (choice) return choice;
  report({
    code: "invalid-field",
    at: node,
    message: `${quoted(text!)} is not a ${node.key} for the ${location}, so \`${allowed[0]}\` is used.`,
    mend: suggestion(text!, allowed, `Use one of: ${allowed.join(", ")}.`),
  });
  return allowed[0];
}

/** From a Swagger 2.0 parameter's `collectionFormat`. */
function collectionSerialization(
  object: OpenApiObject,
  location: ParameterLocation,
  context: Context,
): Serialization {
  const plain = defaultSerialization(location);
  if (object.get("type").value !== "array") return plain;
  const format = chosen(
    object.get("collectionFormat"),
    [
      "csv",
      ...COLLECTION_FORMATS.keys(),
      ...(location === "query" ? ["multi"] : []),
    ],
    location,
    context,
  );
  const style = COLLECTION_FORMATS.get(format) ?? plain.style;
  return { ...plain, style, explode: format === "multi" };
}

/** Of a parameter, or of a form's field, which is written as a query parameter is. */
export function lowerSerialization(
  object: OpenApiObject,
  location: ParameterLocation,
  context: Context,
): Serialization {
  if (context.spec.version === "2.0") {
    return collectionSerialization(object, location, context);
  }
  const style = chosen(
    object.get("style"),
    STYLES[location],
    location,
    context,
  );
  const explodes = ["form", "cookie", "deepObject"].includes(style);
  return {
    style,
    explode: flagOf(object.get("explode"), context) ?? explodes,
    allowReserved: flagOf(object.get("allowReserved"), context) ?? false,
  };
}
