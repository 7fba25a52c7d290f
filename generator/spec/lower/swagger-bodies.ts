import type { SpecNode } from "../load/node.js";
import type { Content, RequestBody, Status } from "../../model/api.js";
import type { Property } from "../../model/schema.js";
import { byText } from "../../text/words.js";
import { lowerContents, readMediaTypes, type Offer } from "./contents.js";
import type { Context } from "./context.js";
import {
  formatOf,
  FORM_TYPE,
  isJson,
  isWildcard,
  JSON_TYPE,
  mediaTypesOf,
  MULTIPART_TYPE,
} from "./media-types.js";
import type { Declared } from "./parameters.js";
import { flagOf, itemsOf, type Part } from "./part.js";
import { isStructured, shapeOf } from "./shape.js";
import { lowerSerialization } from "./styles.js";

/** An operation's `consumes` or `produces`, else the document's. */
function declaredTypes(
  operation: Part,
  field: string,
  context: Context,
): string[] {
  const own = operation.get(field);
  const list = own.exists ? own : context.spec.root.get(field);
  return itemsOf(list, context).flatMap((item) =>
    readMediaTypes(item.text ?? "", item, context),
  );
}

function offersFor(
  types: readonly string[],
  schema: SpecNode,
  examples: SpecNode,
): Offer[] {
  return types.map((mediaType) => ({
    mediaType,
    schema,
    itemSchema: schema.get("itemSchema"),
    examples: examples
      .members()
      .filter(({ key }) => mediaTypesOf(key).includes(mediaType)),
    encodings: [],
    at: schema,
  }));
}

function formBody(
  fields: readonly Declared[],
  consumes: readonly string[],
  context: Context,
): RequestBody {
  const properties = fields.map(({ name, part }): Property => {
    const schema = part.get("schema").exists
      ? context.schemas.lower(part.get("schema"))
      : context.schemas.lowerInline(part.node);
    const description = part.get("description").text;
    return {
      name,
      schema: description
        ? { ...schema, notes: { ...schema.notes, description } }
        : schema,
      required: flagOf(part.get("required"), context) ?? false,
    };
  });
  const encodings = fields
    .filter(({ part }) => part.get("type").value === "array")
    .filter(({ part }) => shapeOf(part.get("items"), context.spec) !== "binary")
    .map(({ name, part }) => ({
      name,
      serialization: lowerSerialization(part, "query", context),
    }));
  const hasFile = fields.some(({ part }) =>
    [part.node, part.get("items"), part.get("schema")].some(
      (node) => shapeOf(node, context.spec) === "binary",
    ),
  );
  const isMultipart =
    hasFile ||
    (consumes.includes(MULTIPART_TYPE) && !consumes.includes(FORM_TYPE));
  const content: Content = {
    mediaType: isMultipart ? MULTIPART_TYPE : FORM_TYPE,
    format: isMultipart ? "multipart" : "form",
    schema: {
      kind: "object",
      properties,
      patterns: [],
      at: fields[0]!.part.node,
    },
    encodings,
    examples: [],
  };
  return {
    required: properties.some(({ required }) => required),
    contents: [content],
  };
}

/** The body that `in: body` or `in: formData` parameters describe. */
export function lowerSwaggerBody(
  operation: Part,
  declared: readonly Declared[],
  context: Context,
): RequestBody | undefined {
  const consumes = declaredTypes(operation, "consumes", context);
  const body = declared.find(({ place }) => place === "body")?.part;
  const fields = declared
    .filter(({ place }) => place === "formData")
    .sort((a, b) => byText(a.name, b.name));
  if (!body)
    return fields.length > 0 ? formBody(fields, consumes, context) : undefined;
  for (const { part } of fields) {
    context.report({
      code: "ignored-parameter",
      at: part.node,
      message:
        "An operation cannot have both a body and formData, so this field is ignored.",
      mend: "Move it into the body's schema, or make the body a field too.",
    });
  }
  const schema = body.get("schema");
  const isBinary = shapeOf(schema, context.spec) === "binary";
  const fitting = isBinary
    ? consumes.filter((type) => !isJson(type))
    : consumes;
  const types =
    fitting.length > 0
      ? fitting
      : [isBinary ? "application/octet-stream" : JSON_TYPE];
  return {
    required: flagOf(body.get("required"), context) ?? false,
    description: body.get("description").text,
    contents: lowerContents(
      offersFor(types, schema, body.get("x-examples")),
      "request",
      context,
    ),
  };
}

/**
 * `produces` is one list for all of an operation's responses, so each takes the types that can carry its
 * schema: the errors of a download are still JSON.
 */
export function lowerSwaggerResponse(
  operation: Part,
  response: Part,
  status: Status,
  context: Context,
): Content[] {
  const produces = declaredTypes(operation, "produces", context);
  const schema = response.get("schema");
  const shape = shapeOf(schema, context.spec);
  const formats = (...wanted: string[]): string[] =>
    produces.filter((type) =>
      wanted.includes(formatOf(type, shape, "response")),
    );
  const isSuccess =
    status === "2XX" || (typeof status === "number" && status < 300);
  const streams = isSuccess ? formats("events", "lines") : [];
  const orElse = (types: string[], ...fallback: string[]): string[] =>
    types.length > 0 ? types : fallback;
  let types: string[];
  if (schema.value == null) {
    // Authors who name a download's type on the operation often give it no schema.
    const isDownload =
      status === 200 &&
      operation.get("produces").exists &&
      !produces.some((type) => isJson(type) || isWildcard(type));
    types = isDownload ? [...formats("bytes"), ...streams] : [];
  } else if (shape === "binary") {
    types = orElse(
      produces.filter((type) => !isJson(type)),
      "*/*",
    );
    if (produces.some(isJson)) types = ["*/*"];
  } else if (isStructured(shape) || shape === "scalar") {
    const xml = produces.filter((type) => type.endsWith("xml"));
    types = orElse([...formats("json"), ...streams], ...orElse(xml, JSON_TYPE));
  } else {
    const others = produces.filter(
      (type) => !formats("events", "lines").includes(type),
    );
    types = orElse([...others, ...streams], JSON_TYPE);
  }
  return lowerContents(
    offersFor(types, schema, response.get("examples")),
    "response",
    context,
  );
}
