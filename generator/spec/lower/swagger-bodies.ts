import type { SpecNode } from "../load/node.js";
import type { Content, RequestBody, Status } from "../../model/api.js";
import type { Property } from "../../model/schema.js";
import { byText } from "../../support/words.js";
import {
  lowerContents,
  readMediaTypes,
  type DeclaredContent,
} from "./contents.js";
import type { Context } from "./context.js";
import {
  formatOf,
  FORM_TYPE,
  isWildcard,
  JSON_TYPE,
  mediaTypesOf,
  MULTIPART_TYPE,
  type MediaType,
} from "./body-formats.js";
import type { DeclaredParameter } from "./parameters.js";
import { flagOf, itemsOf, type OpenApiObject } from "./objects.js";
import { isStructured, dataTypeOf } from "./data-types.js";
import { lowerSerialization } from "./styles.js";
import { isSuccess } from "../../model/status.js";
import { isJsonType } from "../../runtime/wire/media-types.js";

/** An operation's `consumes` or `produces`, else the document's. */
function declaredTypes(
  operation: OpenApiObject,
  field: string,
  context: Context,
): MediaType[] {
  const own = operation.get(field);
  const list = own.exists ? own : context.spec.root.get(field);
  return itemsOf(list, context).flatMap((item) =>
    readMediaTypes(item.text ?? "", item, context),
  );
}

function declaredContentsFor(
  types: readonly string[],
  listed: readonly MediaType[],
  schema: SpecNode,
  examples: SpecNode,
): DeclaredContent[] {
  const variantsOf = (mediaType: string): MediaType[] => {
    const variants = listed.filter((type) => type.mediaType === mediaType);
    return variants.length > 0 ? variants : [{ mediaType }];
  };
  return [...new Set(types)]
    .flatMap(variantsOf)
    .map(({ mediaType, parameters }) => ({
      mediaType,
      parameters,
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
  fields: readonly DeclaredParameter[],
  consumes: readonly string[],
  context: Context,
): RequestBody {
  const properties = fields.map(({ name, object }): Property => {
    const schema = object.get("schema").exists
      ? context.schemas.lower(object.get("schema"))
      : context.schemas.lowerInline(object.node);
    const description = object.get("description").text;
    return {
      name,
      schema: description
        ? { ...schema, notes: { ...schema.notes, description } }
        : schema,
      required: flagOf(object.get("required"), context) ?? false,
    };
  });
  const encodings = fields
    .filter(({ object }) => object.get("type").value === "array")
    .filter(
      ({ object }) =>
        dataTypeOf(object.get("items"), context.spec) !== "binary",
    )
    .map(({ name, object }) => ({
      name,
      serialization: lowerSerialization(object, "query", context),
    }));
  const hasFile = fields.some(({ object }) =>
    [object.node, object.get("items"), object.get("schema")].some(
      (node) => dataTypeOf(node, context.spec) === "binary",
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
      at: fields[0]!.object.node,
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
  operation: OpenApiObject,
  declared: readonly DeclaredParameter[],
  context: Context,
): RequestBody | undefined {
  const listed = declaredTypes(operation, "consumes", context);
  const consumes = listed.map(({ mediaType }) => mediaType);
  const body = declared.find(({ location }) => location === "body")?.object;
  const fields = declared
    .filter(({ location }) => location === "formData")
    .sort((a, b) => byText(a.name, b.name));
  if (!body)
    return fields.length > 0 ? formBody(fields, consumes, context) : undefined;
  for (const { object } of fields) {
    context.report({
      code: "ignored-parameter",
      at: object.node,
      message:
        "An operation cannot have both a body and formData, so this field is ignored.",
      mend: "Move it into the body's schema, or make the body a field too.",
    });
  }
  const schema = body.get("schema");
  const isBinary = dataTypeOf(schema, context.spec) === "binary";
  const fitting = isBinary
    ? consumes.filter((type) => !isJsonType(type))
    : consumes;
  const types =
    fitting.length > 0
      ? fitting
      : [isBinary ? "application/octet-stream" : JSON_TYPE];
  return {
    required: flagOf(body.get("required"), context) ?? false,
    description: body.get("description").text,
    contents: lowerContents(
      declaredContentsFor(types, listed, schema, body.get("x-examples")),
      "request",
      context,
    ),
  };
}

/**
 * `produces` is one list for all of an operation's responses, so each takes the types that can carry its
 * schema: the errors of a download are still JSON.
 */
export function swaggerContentsOf(
  operation: OpenApiObject,
  response: OpenApiObject,
  status: Status,
  context: Context,
): DeclaredContent[] {
  const listed = declaredTypes(operation, "produces", context);
  const produces = listed.map(({ mediaType }) => mediaType);
  const schema = response.get("schema");
  const dataType = dataTypeOf(schema, context.spec);
  const formats = (...wanted: string[]): string[] =>
    produces.filter((type) =>
      wanted.includes(formatOf(type, dataType, "response")),
    );
  const streams = isSuccess(status) ? formats("events", "lines") : [];
  const orElse = (types: string[], ...fallback: string[]): string[] =>
    types.length > 0 ? types : fallback;
  let types: string[];
  if (schema.value == null) {
    // Authors who name a download's type often give it no schema. The document's own list says less of a write.
    const isDownload =
      status === 200 &&
      (operation.get("produces").exists || operation.node.key === "get") &&
      !produces.some((type) => isJsonType(type) || isWildcard(type));
    types = isDownload ? [...formats("bytes", "text"), ...streams] : [];
  } else if (dataType === "binary") {
    types = orElse(
      produces.filter((type) => !isJsonType(type)),
      "*/*",
    );
    if (produces.some(isJsonType)) types = ["*/*"];
  } else if (isStructured(dataType) || dataType === "scalar") {
    const xml = produces.filter((type) => type.endsWith("xml"));
    types = orElse([...formats("json"), ...streams], ...orElse(xml, JSON_TYPE));
    // A number as plain text is JSON too, and so is an object that has no other type to come as.
    const comesAsText = dataType === "scalar" || formats("json").length === 0;
    if (
      isSuccess(status) &&
      comesAsText &&
      produces.includes("text/plain") &&
      types.some(isJsonType)
    ) {
      types.push("text/plain");
    }
    if (formats("json").length === 0) types.push(...formats("form"));
  } else {
    const others = produces.filter(
      (type) => !formats("events", "lines").includes(type),
    );
    types = orElse([...others, ...streams], JSON_TYPE);
  }
  return declaredContentsFor(types, listed, schema, response.get("examples"));
}
