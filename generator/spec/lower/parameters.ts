import { misspelt, suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { isHttpToken } from "../../support/words.js";
import type { SpecNode } from "../load/node.js";
import type { Parameter } from "../../model/api.js";
import { declaredContentsOf } from "./contents.js";
import { isResourceName } from "../idioms/resource-names.js";
import type { Context } from "./context.js";
import { exampleNodes, lowerExamples } from "./examples.js";
import { FORM_TYPE } from "./body-formats.js";
import {
  flagOf,
  itemsOf,
  lowerOnce,
  readObject,
  type OpenApiObject,
} from "./objects.js";
import { isStructured, dataTypeOf } from "./data-types.js";
import { isParameterLocation, lowerSerialization } from "./styles.js";

const LOCATIONS = [
  "path",
  "query",
  "querystring",
  "header",
  "cookie",
  "body",
  "formData",
];

const RESERVED_HEADERS = new Map([
  ["accept", "It is set from the media types of the responses."],
  ["content-type", "It is set from the media type of the body."],
  [
    "authorization",
    "Declare a security scheme, or set it in the client's headers.",
  ],
]);

/** A parameter whose name and location are known. In Swagger 2.0, it may be a body or a form's field. */
export interface DeclaredParameter {
  readonly name: string;
  readonly location: string;
  readonly object: OpenApiObject;
}

function declare(
  node: SpecNode,
  context: Context,
): DeclaredParameter | undefined {
  const object = readObject(node, "parameter", context);
  if (!object) return undefined;
  const written = object.get("in").text?.trim() ?? "";
  const location = LOCATIONS.find(
    (name) => name.toLowerCase() === written.toLowerCase(),
  );
  const isUnnamed = location === "body" || location === "querystring";
  const name = object.get("name").text ?? (isUnnamed ? location : undefined);
  if (location && name !== undefined) return { name, location, object };
  context.report({
    code: "invalid-structure",
    at: object.get(location ? "name" : "in"),
    message: location
      ? "The parameter has no `name`."
      : `The parameter's \`in\` is ${written ? quoted(written) : "missing"}, so there is no telling where to send it.`,
    mend: location
      ? "Give it the name that it has on the wire."
      : suggestion(
          written,
          LOCATIONS,
          "Set `in` to path, query, header or cookie.",
        ),
  });
  return undefined;
}

/** The parameters of several lists, where a later list overrides an earlier one. */
export function mergeParameters(
  lists: readonly SpecNode[],
  context: Context,
): DeclaredParameter[] {
  const merged = new Map<string, DeclaredParameter>();
  for (const list of lists) {
    const own = new Set<string>();
    for (const item of itemsOf(list, context)) {
      const declared = declare(item, context);
      if (!declared) continue;
      const { name, location } = declared;
      const isSingle = location === "body" || location === "querystring";
      const key = isSingle
        ? location
        : `${location} ${location === "header" ? name.toLowerCase() : name}`;
      if (own.has(key)) {
        context.report({
          code: "duplicate-parameter",
          at: item,
          message: `The ${location} parameter ${quoted(name)} repeats an earlier one in this list, and only this last one is used.`,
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
  { name, location }: DeclaredParameter,
  context: Context,
): string | undefined {
  if (name === "" && location !== "querystring") return "Give it a name.";
  if (location !== "header") return undefined;
  if (!isHttpToken(name)) return "Give it a name that HTTP allows.";
  const header = name.toLowerCase();
  // Swagger 2.0 has no bearer scheme, so its authors declare the header.
  if (header === "authorization" && context.spec.version === "2.0") {
    return undefined;
  }
  return RESERVED_HEADERS.get(header);
}

/** A `schema` that is only misspelt has its own message. */
function reportUntyped(at: SpecNode, { spec, report }: Context): void {
  const field = spec.version === "2.0" ? "type" : "schema";
  if (at.members().some(({ key }) => misspelt(key, [field]))) return;
  report({
    code: "missing-schema",
    at,
    message: `The parameter has no \`${field}\`, so it takes any value.`,
    mend: `Give it one, such as \`${field}: ${field === "type" ? "string" : "{ type: string }"}\`.`,
  });
}

function valueOf(
  { object, location }: DeclaredParameter,
  context: Context,
): Pick<
  Parameter,
  "schema" | "mediaType" | "encodings" | "multiSegment" | "examples"
> {
  const { spec, schemas, report } = context;
  const [content, extra] = declaredContentsOf(object.get("content"), context);
  if (extra) {
    report({
      code: "invalid-field",
      at: extra.at,
      message: `A parameter has one media type, so only ${content!.mediaType} is used.`,
      mend: "Remove the others.",
    });
  }
  const node = content?.schema ?? object.get("schema");
  const isInline =
    spec.version === "2.0" && (object.get("type").exists || !node.exists);
  const schema = isInline ? object.node : node;
  if (!content && !node.exists) reportUntyped(object.node, context);
  const multiSegment = location === "path" && isResourceName(schema, spec);
  return {
    schema: isInline ? schemas.lowerInline(object.node) : schemas.lower(node),
    mediaType:
      content?.mediaType ??
      (location === "querystring" ? FORM_TYPE : undefined),
    ...(location === "querystring" && { encodings: content?.encodings }),
    ...(multiSegment && { multiSegment }),
    examples: lowerExamples(
      [...exampleNodes(object, spec), ...(content?.examples ?? [])],
      isStructured(dataTypeOf(schema, spec)),
    ),
  };
}

/** Undefined for a body, a form's field, and a header that cannot be a parameter. */
export function lowerParameter(
  declared: DeclaredParameter,
  context: Context,
): Parameter | undefined {
  const { name, location, object } = declared;
  if (!isParameterLocation(location)) return undefined;
  const mend = whyIgnored(declared, context);
  if (mend) {
    context.report({
      code: "ignored-parameter",
      at: object.get("name"),
      message: `${quoted(name)} cannot be a ${location} parameter, so it is ignored.`,
      mend,
    });
    return undefined;
  }
  const lower = (): Parameter => parameterOf(declared, location, context);
  // A copy, since commands tell the parameters of two operations apart by identity.
  return { ...lowerOnce(context.parameters, object, lower) };
}

/** What a Parameter Object or a Header Object says. */
export function parameterOf(
  declared: DeclaredParameter,
  location: Parameter["in"],
  context: Context,
): Parameter {
  const { name, object } = declared;
  const required = flagOf(object.get("required"), context);
  if (location === "path" && required === false) {
    context.report({
      code: "invalid-field",
      at: object.get("required"),
      message: `The path parameter ${quoted(name)} cannot be optional, so it is required.`,
      mend: "Write `required: true`, and describe the shorter path as a path of its own.",
    });
  }
  const value = valueOf(declared, context);
  const allowsEmpty =
    location === "path" &&
    (flagOf(object.get("allowEmptyValue"), context) ||
      value.schema.notes?.default === "");
  const omitsEmpty =
    location === "query" &&
    !required &&
    flagOf(object.get("allowEmptyValue"), context);
  return {
    name,
    in: location,
    required: location === "path" || required === true,
    description: object.get("description").text,
    deprecated: flagOf(object.get("deprecated"), context) ?? false,
    ...lowerSerialization(object, location, context),
    ...value,
    ...(allowsEmpty && { allowsEmpty }),
    ...(omitsEmpty && { omitsEmpty }),
    at: object.node,
  };
}
