import type { Version } from "../load/spec.js";

export const METHODS =
  "get put post delete options head patch trace query".split(" ");

const EVERY_OPERATION =
  "tags summary description externalDocs operationId parameters responses deprecated security";
const INLINE_SCHEMA = `type format items default maximum exclusiveMaximum minimum exclusiveMinimum
  maxLength minLength pattern maxItems minItems uniqueItems enum multipleOf`;

/** The fields of all of 3.x: a field from a later minor version is read as that version defines it. */
const OPENAPI = {
  document:
    "openapi $self info jsonSchemaDialect servers paths webhooks components security tags externalDocs",
  "components object": `schemas responses parameters examples requestBodies headers securitySchemes links
    callbacks pathItems mediaTypes`,
  "path item": `summary description servers parameters additionalOperations ${METHODS.join(" ")}`,
  operation: `${EVERY_OPERATION} requestBody callbacks servers`,
  parameter: `name in description required deprecated allowEmptyValue style explode allowReserved schema
    example examples content`,
  "request body": "description content required",
  response: "summary description headers content links",
  "media type":
    "description schema itemSchema example examples encoding prefixEncoding itemEncoding",
  encoding:
    "contentType headers style explode allowReserved encoding prefixEncoding itemEncoding",
  server: "url description name variables",
  "server variable": "enum default description",
  "security scheme": `type description name in scheme bearerFormat flows openIdConnectUrl oauth2MetadataUrl
    deprecated`,
};

export type ObjectKind = keyof typeof OPENAPI;

const SWAGGER: Record<ObjectKind, string> = {
  ...OPENAPI,
  document: `swagger info host basePath schemes consumes produces paths definitions parameters responses
    securityDefinitions security tags externalDocs`,
  operation: `${EVERY_OPERATION} consumes produces schemes`,
  parameter: `name in description required deprecated schema allowEmptyValue collectionFormat example
    ${INLINE_SCHEMA}`,
  response: "description schema headers examples",
  "security scheme":
    "type description name in flow authorizationUrl tokenUrl scopes",
};

function sets(
  table: Record<ObjectKind, string>,
): Map<string, ReadonlySet<string>> {
  return new Map(
    Object.entries(table).map(([kind, fields]) => [
      kind,
      new Set(fields.split(/\s+/)),
    ]),
  );
}

const [OPENAPI_FIELDS, SWAGGER_FIELDS] = [sets(OPENAPI), sets(SWAGGER)];

export function fieldsOf(
  kind: ObjectKind,
  version: Version,
): ReadonlySet<string> {
  return (version === "2.0" ? SWAGGER_FIELDS : OPENAPI_FIELDS).get(kind)!;
}

/** The fields without which an operation, a parameter, a schema or `security` is lost. */
export const VITAL_FIELDS: ReadonlySet<string> = new Set([
  ...METHODS,
  ...`$ref paths webhooks callbacks additionalOperations parameters requestBody responses content schema itemSchema
    items components schemas definitions security securitySchemes securityDefinitions`.split(
    /\s+/,
  ),
]);
