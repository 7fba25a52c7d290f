import type { Api, Content, Operation, Status } from "./api.js";
import { changeInside, mapList, updated } from "./copy.js";
import type {
  Definition,
  IntersectionSchema,
  Schema,
  UnionSchema,
} from "./schema.js";
import { mapSchema, schemasIn } from "./walk.js";

/** Where an API uses a schema, outside its definitions. */
export type SchemaUse =
  | { readonly role: "parameter"; readonly operation: Operation }
  | {
      readonly role: "body";
      readonly operation: Operation;
      readonly content: Content;
    }
  | {
      readonly role: "response";
      readonly operation: Operation;
      readonly content: Content;
      readonly status: Status;
    }
  | { readonly role: "payload"; readonly name: string };

type Change = (schema: Schema, use: SchemaUse) => Schema;

export function isRequest({ role }: SchemaUse): boolean {
  return role === "parameter" || role === "body";
}

function mapOperation(operation: Operation, change: Change): Operation {
  const { parameters, body, responses } = operation;
  const at = <T extends { schema: Schema }>(holder: T, use: SchemaUse): T =>
    changeInside(holder, (schema) => change(schema, use));
  return updated(operation, {
    parameters: mapList(parameters, (parameter) =>
      at(parameter, { role: "parameter", operation }),
    ),
    body:
      body &&
      updated(body, {
        contents: mapList(body.contents, (content) =>
          at(content, { role: "body", operation, content }),
        ),
      }),
    responses: mapList(responses, (response) =>
      updated(response, {
        contents: mapList(response.contents, (content) =>
          at(content, {
            role: "response",
            operation,
            content,
            status: response.status,
          }),
        ),
      }),
    ),
  });
}

export function mapUses(api: Api, change: Change): Api {
  return {
    ...api,
    operations: api.operations.map((operation) =>
      mapOperation(operation, change),
    ),
    payloads: api.payloads.map((payload) => ({
      ...payload,
      schema: change(payload.schema, { role: "payload", name: payload.name }),
    })),
  };
}

export function usedSchemas(
  api: Api,
  wanted: (use: SchemaUse) => boolean = () => true,
): Schema[] {
  const schemas: Schema[] = [];
  mapUses(api, (schema, use) => {
    if (wanted(use)) schemas.push(schema);
    return schema;
  });
  return schemas;
}

export function withDefinitions(
  api: Api,
  definitions: Iterable<Definition>,
): Api {
  return {
    ...api,
    definitions: new Map(
      [...definitions].map((definition) => [definition.id, definition]),
    ),
  };
}

export function mapDefinitions(
  api: Api,
  change: (schema: Schema, definition: Definition) => Schema,
): Api {
  return withDefinitions(
    api,
    [...api.definitions.values()].map((definition) =>
      changeInside(definition, (schema) => change(schema, definition)),
    ),
  );
}

/** Changes every definition and every use. */
export function mapRoots(api: Api, change: (schema: Schema) => Schema): Api {
  return mapUses(
    mapDefinitions(api, (schema) => change(schema)),
    (schema) => change(schema),
  );
}

/** Changes each schema that passes a test, from the leaves up. A root that holds none is not walked. */
export function mapWhere<Found extends Schema>(
  api: Api,
  test: (schema: Schema) => schema is Found,
  change: (schema: Found) => Schema,
): Api {
  const step = (schema: Schema): Schema =>
    test(schema) ? change(schema) : schema;
  return mapRoots(api, (root) =>
    schemasIn(root).some(test) ? mapSchema(root, step) : root,
  );
}

export function mapUnions(
  api: Api,
  change: (union: UnionSchema) => UnionSchema,
): Api {
  return mapWhere(api, (schema) => schema.kind === "union", change);
}

export function mapIntersections(
  api: Api,
  change: (intersection: IntersectionSchema) => Schema,
): Api {
  return mapWhere(api, (schema) => schema.kind === "intersection", change);
}
