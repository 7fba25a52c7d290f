import { openapi } from "../support/project.js";

export const string = { type: "string" };
export const integer = { type: "integer" };
export const boolean = { type: "boolean" };
export const nullable = { type: ["string", "null"] };

export const object = (properties, required = []) => ({
  type: "object",
  properties,
  required,
});
export const list = { type: "array", items: object({ id: integer }, ["id"]) };
export const json = (schema) => ({
  content: { "application/json": { schema } },
});

/** A path item that answers with `schema`. `query` has a schema by name, and `body` makes it a POST. */
export function listing(
  schema,
  { query = {}, body, headers, method = body ? "post" : "get", ...rest } = {},
) {
  const parameters = Object.entries(query).map(
    ([name, { description, ...schema }]) => ({
      name,
      in: "query",
      description,
      schema,
    }),
  );
  return {
    [method]: {
      parameters,
      requestBody: body && json(body),
      responses: { 200: { ...json(schema), headers } },
      ...rest,
    },
  };
}

/** A spec with each path item at `/name`, and that name as its operation's id. */
export function specOf(listings, parts = {}) {
  const paths = Object.entries(listings).map(([operationId, item]) => {
    const [[method, operation]] = Object.entries(item);
    return [`/${operationId}`, { [method]: { operationId, ...operation } }];
  });
  return openapi({ paths: Object.fromEntries(paths), ...parts });
}
