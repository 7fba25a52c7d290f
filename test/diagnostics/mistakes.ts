// Mistakes that authors make, each in a spec that is otherwise right. They are model-labelled.
const OK = "responses: { 200: { description: Fine } }";
const ID = "{ name: id, in: path, required: true, schema: { type: string } }";
const PET = '$ref: "#/components/schemas/Pet"';

function spec({
  paths = `/a: { get: { ${OK} } }`,
  schema = "",
  top = "",
  scheme = "{ type: http, scheme: bearer }",
}) {
  return `openapi: 3.1.0
info: { title: Test, version: "1" }
paths:
  ${paths}
components:
  securitySchemes:
    token: ${scheme}
    oauth: { type: oauth2, flows: { clientCredentials: { tokenUrl: /token, scopes: { "pets:read": Read } } } }
  schemas:
    Pet: { type: object, description: A pet, required: [name], properties: { name: { type: string } } }
    Subject: { ${schema} }
${top}`;
}

const path = (key, parameters = ID) =>
  spec({ paths: `"${key}": { get: { parameters: [${parameters}], ${OK} } }` });
const operation = (text) => spec({ paths: `/a: { post: { ${text} } }` });
const parameter = (text) => path("/a", `{ name: q, ${text} }`);
const response = (text) =>
  operation(`responses: { 200: { description: Fine, ${text} } }`);
const schema = (text) => spec({ schema: text });
const secured = (text) => operation(`security: [${text}], ${OK}`);

export const RIGHT = spec({});

/** What the mistake is, the spec, the one diagnostic that it gets, and a part of that one's mend. */
export const MISTAKES = [
  ["an Express variable", path("/orders/:id"), "warning invalid-path", "{id}"],
  [
    "one with no parameter",
    path("/orders/:id", ""),
    "warning invalid-path",
    "in: path",
  ],
  [
    "a Flask variable",
    path("/orders/<int:id>"),
    "warning invalid-path",
    "{id}",
  ],
  ["an open brace", path("/orders/{id", ""), "warning invalid-path", "{name}"],
  [
    "a variable twice",
    path("/a/{id}/b/{id}"),
    "warning invalid-path",
    "its own",
  ],
  ["no leading slash", path("orders/{id}"), "warning invalid-path", "slash"],
  [
    "an undeclared variable",
    path("/a/{id}", ""),
    "warning undeclared-path-parameter",
    "Declare",
  ],
  [
    "twin paths",
    spec({
      paths: `/a/{id}: { get: { parameters: [${ID}], ${OK} } }\n  /a/{key}: { put: { parameters: [${ID.replace("id", "key")}], ${OK} } }`,
    }),
    "warning duplicate-path",
    "one path",
  ],
  [
    "a path inside a path",
    spec({ paths: `/a: { get: { ${OK} }, /b: { get: { ${OK} } } }` }),
    "error unknown-field",
    "paths:",
  ],
  [
    "a method inside a method",
    operation(`${OK}, put: { ${OK} }`),
    "error unknown-field",
    "its path",
  ],
  [
    "a body beside its method",
    spec({ paths: `/a: { post: { ${OK} }, requestBody: { content: {} } }` }),
    "error unknown-field",
    "Indent",
  ],
  [
    "a status beside responses",
    operation(`${OK}, 404: { description: None }`),
    "error unknown-field",
    "responses:",
  ],
  [
    "no responses",
    operation("summary: Nothing"),
    "warning missing-schema",
    "responses",
  ],
  [
    "a word for a status",
    operation("responses: { ok: { description: Fine } }"),
    "warning invalid-field",
    "404",
  ],
  [
    "a parameter with no schema",
    parameter("in: query"),
    "warning missing-schema",
    "schema:",
  ],
  [
    "a parameter as in 2.0",
    parameter("in: query, type: integer, minimum: 1"),
    "warning missing-schema",
    "schema:",
  ],
  [
    "a parameter's bare $ref",
    parameter(`in: query, ${PET}`),
    "warning missing-schema",
    "schema:",
  ],
  [
    "a misspelt schema",
    parameter("in: query, shema: { type: string }"),
    "error unknown-field",
    "`schema`",
  ],
  [
    "a misspelt place",
    parameter("in: headers, schema: { type: string }"),
    "error invalid-structure",
    "`header`",
  ],
  [
    "a schema in a response",
    response(`schema: { ${PET} }`),
    "error unknown-field",
    "content:",
  ],
  [
    "a media type with no content",
    response(`application/json: { schema: { ${PET} } }`),
    "error unknown-field",
    "content:",
  ],
  [
    "a response that is a schema",
    operation(`responses: { 200: { ${PET} } }`),
    "error invalid-structure",
    "content:",
  ],
  [
    "a body that is a schema",
    operation(`requestBody: { ${PET} }, ${OK}`),
    "error invalid-structure",
    "content:",
  ],
  [
    "a bare $ref",
    response(`content: { application/json: { ${PET} } }`),
    "warning missing-schema",
    "schema:",
  ],
  [
    "a $ref beside its schema",
    response(`content: { application/json: { schema: , ${PET} } }`),
    "warning missing-schema",
    "schema:",
  ],
  [
    "bare keywords",
    response("content: { application/json: { type: array, items: {} } }"),
    "warning missing-schema",
    "schema:",
  ],
  [
    "a dangling $ref",
    schema(PET.replace("Pet", "Pets")),
    "error dangling-ref",
    "Pet",
  ],
  [
    "datetime",
    schema("type: string, format: datetime"),
    "warning misspelt-format",
    "date-time",
  ],
  [
    "e-mail",
    schema("type: string, format: e-mail"),
    "warning misspelt-format",
    "email",
  ],
  [
    "UUID",
    schema("type: string, format: UUID"),
    "warning misspelt-format",
    "uuid",
  ],
  [
    "int46",
    schema("type: integer, format: int46"),
    "warning misspelt-format",
    "int64",
  ],
  [
    "a date that is a number",
    schema("type: integer, format: date-time"),
    "warning invalid-keyword",
    "string",
  ],
  [
    "a format for a type",
    schema("type: date"),
    "warning invalid-keyword",
    "string",
  ],
  [
    "maximum on a string",
    schema("type: string, maximum: 5"),
    "warning invalid-keyword",
    "maxLength",
  ],
  [
    "minLength on an array",
    schema("type: array, items: {}, minLength: 1"),
    "warning invalid-keyword",
    "minItems",
  ],
  [
    "pattern on an integer",
    schema("type: integer, pattern: ^1"),
    "warning invalid-keyword",
    "remove",
  ],
  [
    "an array with no items",
    schema("type: array"),
    "warning missing-schema",
    "items",
  ],
  [
    "a repeated value",
    schema("enum: [new, paid, new]"),
    "warning duplicate-value",
    "Remove",
  ],
  [
    "a value of another type",
    schema("type: string, enum: [a, [b]]"),
    "warning invalid-keyword",
    "type",
  ],
  [
    "an undeclared required name",
    schema("type: object, required: [owner], properties: { name: {} }"),
    "warning misspelt-required",
    "Declare",
  ],
  [
    "crossed bounds",
    schema("type: integer, minimum: 5, maximum: 1"),
    "warning unsatisfiable-schema",
    "loosen",
  ],
  [
    "a default out of bounds",
    schema("type: integer, minimum: 1, default: 0"),
    "warning invalid-default",
    "default",
  ],
  [
    "a wrong example",
    schema("type: integer, examples: [many]"),
    "warning invalid-example",
    "example",
  ],
  [
    "a misspelt HTTP scheme",
    spec({ scheme: "{ type: http, scheme: baerer }" }),
    "warning invalid-security",
    "bearer",
  ],
  [
    "a misspelt scope",
    secured('oauth: ["pet:read"]'),
    "warning invalid-security",
    "pets:read",
  ],
  [
    "a misspelt media type",
    response("content: { aplication/json: { schema: { type: string } } }"),
    "warning invalid-field",
    "application/json",
  ],
  [
    "an encoding of no property",
    operation(
      `requestBody: { content: { multipart/form-data: { schema: { ${PET} }, encoding: { nmae: { contentType: text/plain } } } } }, ${OK}`,
    ),
    "warning invalid-field",
    "`name`",
  ],
  [
    "readOnly with writeOnly",
    schema(
      "properties: { a: { type: string, readOnly: true, writeOnly: true } }",
    ),
    "warning invalid-keyword",
    "one of the two",
  ],
  [
    "a scope with no list",
    secured('oauth: "pets:read"'),
    "warning invalid-security",
    "list",
  ],
  [
    "a misspelt scheme name",
    secured("tokne: []"),
    "error invalid-security",
    "token",
  ],
  [
    "a server with no scheme",
    spec({ top: "servers: [url: api.example.com/v1]" }),
    "warning invalid-server",
    "https://",
  ],
  [
    "a default outside its enum",
    spec({
      top: 'servers: [{ url: "https://{zone}.example.com", variables: { zone: { default: ue, enum: [eu] } } }]',
    }),
    "warning invalid-server",
    "eu",
  ],
];
