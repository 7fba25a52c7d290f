import { suggestion } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { Parameter } from "../../model/api.js";
import { offersOf } from "./contents.js";
import type { Context } from "./context.js";
import { exampleNodes, lowerExamples } from "./examples.js";
import { FORM_TYPE } from "./media-types.js";
import { flagOf, itemsOf, open, type Part } from "./part.js";
import { isStructured, shapeOf } from "./shape.js";
import { isPlace, lowerSerialization } from "./styles.js";

const PLACES = [
  "path",
  "query",
  "querystring",
  "header",
  "cookie",
  "body",
  "formData",
];
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

const RESERVED_HEADERS = new Map([
  ["accept", "It is set from the media types of the responses."],
  ["content-type", "It is set from the media type of the body."],
  [
    "authorization",
    "Declare a security scheme, or set it in the client's headers.",
  ],
]);

/** A parameter whose name and place are known. In Swagger 2.0, it may be a body or a form's field. */
export interface Declared {
  readonly name: string;
  readonly place: string;
  readonly part: Part;
}

function declare(node: SpecNode, context: Context): Declared | undefined {
  const part = open(node, "parameter", context);
  if (!part) return undefined;
  const written = part.get("in").text?.trim() ?? "";
  const place = PLACES.find(
    (name) => name.toLowerCase() === written.toLowerCase(),
  );
  const isUnnamed = place === "body" || place === "querystring";
  const name = part.get("name").text ?? (isUnnamed ? place : undefined);
  if (place && name !== undefined) return { name, place, part };
  context.report({
    code: "invalid-structure",
    at: part.get(place ? "name" : "in"),
    message: place
      ? "The parameter has no `name`."
      : `The parameter's \`in\` is ${written ? quoted(written) : "missing"}, so there is no telling where to send it.`,
    mend: place
      ? "Give it the name that it has on the wire."
      : suggestion(
          written,
          PLACES,
          "Set `in` to path, query, header or cookie.",
        ),
  });
  return undefined;
}

/** The parameters of several lists, where a later list overrides an earlier one. */
export function mergeParameters(
  lists: readonly SpecNode[],
  context: Context,
): Declared[] {
  const merged = new Map<string, Declared>();
  for (const list of lists) {
    const own = new Set<string>();
    for (const item of itemsOf(list, context)) {
      const declared = declare(item, context);
      if (!declared) continue;
      const { name, place } = declared;
      const isSingle = place === "body" || place === "querystring";
      const key = isSingle
        ? place
        : `${place} ${place === "header" ? name.toLowerCase() : name}`;
      if (own.has(key)) {
        context.report({
          code: "duplicate-parameter",
          at: item,
          message: `The ${place} parameter ${quoted(name)} repeats an earlier one in this list, and only this last one is used.`,
          mend: "Remove one of them.",
        });
      }
      own.add(key);
      merged.set(key, declared);
    }
  }
  return [...merged.values()];
}

function whyIgnored(
  { name, place }: Declared,
  context: Context,
): string | undefined {
  if (name === "" && place !== "querystring") return "Give it a name.";
  if (place !== "header") return undefined;
  if (!HEADER_NAME.test(name)) return "Give it a name that HTTP allows.";
  const header = name.toLowerCase();
  // Swagger 2.0 has no bearer scheme, so its authors declare the header.
  if (header === "authorization" && context.spec.version === "2.0") {
    return undefined;
  }
  return RESERVED_HEADERS.get(header);
}

function valueOf(
  { part, place }: Declared,
  context: Context,
): Pick<Parameter, "schema" | "mediaType" | "examples"> {
  const { spec, schemas, report } = context;
  const [offer, extra] = offersOf(part.get("content"), context);
  if (extra) {
    report({
      code: "invalid-field",
      at: extra.at,
      message: `A parameter has one media type, so only ${offer!.mediaType} is used.`,
      mend: "Remove the others.",
    });
  }
  const node = offer?.schema ?? part.get("schema");
  const isInline =
    spec.version === "2.0" && (part.get("type").exists || !node.exists);
  return {
    schema: isInline ? schemas.lowerInline(part.node) : schemas.lower(node),
    mediaType:
      offer?.mediaType ?? (place === "querystring" ? FORM_TYPE : undefined),
    examples: lowerExamples(
      [...exampleNodes(part, spec), ...(offer?.examples ?? [])],
      isStructured(shapeOf(isInline ? part.node : node, spec)),
    ),
  };
}

/** Nothing for a body or a form's field, nor for a header that cannot be a parameter. */
export function lowerParameter(
  declared: Declared,
  context: Context,
): Parameter | undefined {
  const { name, place, part } = declared;
  if (!isPlace(place)) return undefined;
  const mend = whyIgnored(declared, context);
  if (mend) {
    context.report({
      code: "ignored-parameter",
      at: part.get("name"),
      message: `${quoted(name)} cannot be a ${place} parameter, so it is ignored.`,
      mend,
    });
    return undefined;
  }
  const required = flagOf(part.get("required"), context);
  if (place === "path" && required === false) {
    context.report({
      code: "invalid-field",
      at: part.get("required"),
      message: `The path parameter ${quoted(name)} cannot be optional, so it is required.`,
      mend: "Write `required: true`, and describe the shorter path as a path of its own.",
    });
  }
  return {
    name,
    in: place,
    required: place === "path" || required === true,
    description: part.get("description").text,
    deprecated: flagOf(part.get("deprecated"), context) ?? false,
    ...lowerSerialization(part, place, context),
    ...valueOf(declared, context),
    at: part.node,
  };
}
