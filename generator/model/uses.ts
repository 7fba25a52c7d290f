import type { Api, Content, Operation, Status } from "./api.js";
import { changeInside, mapList, updated } from "./copy.js";
import type { Definition, Schema } from "./schema.js";
import { schemasIn, type Having, type Kind } from "./inventory.js";
import { mapSchema } from "./walk.js";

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
  return updated(api, {
    operations: mapList(api.operations, (one) => mapOperation(one, change)),
    payloads: mapList(api.payloads, (payload) =>
      changeInside(payload, (schema) =>
        change(schema, { role: "payload", name: payload.name }),
      ),
    ),
  });
}

const usesByOperation = new WeakMap<Operation, [Schema, SchemaUse][]>();

function usesIn(operation: Operation): [Schema, SchemaUse][] {
  const known = usesByOperation.get(operation);
  if (known) return known;
  const uses: [Schema, SchemaUse][] = [];
  mapOperation(operation, (schema, use) => {
    uses.push([schema, use]);
    return schema;
  });
  usesByOperation.set(operation, uses);
  return uses;
}

export function usedSchemas(
  api: Api,
  wanted?: (use: SchemaUse) => boolean,
): Schema[] {
  const schemas: Schema[] = [];
  for (const operation of api.operations) {
    for (const [schema, use] of usesIn(operation))
      if (!wanted || wanted(use)) schemas.push(schema);
  }
  for (const { schema, name } of api.payloads)
    if (!wanted || wanted({ role: "payload", name })) schemas.push(schema);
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
  const before = [...api.definitions.values()];
  const after = mapList(before, (definition) =>
    changeInside(definition, (schema) => change(schema, definition)),
  );
  return after === before ? api : withDefinitions(api, after);
}

/** Changes every definition and every use. */
export function mapRoots(api: Api, change: (schema: Schema) => Schema): Api {
  return mapUses(
    mapDefinitions(api, (schema) => change(schema)),
    (schema) => change(schema),
  );
}

const rootsByApi = new WeakMap<Api, readonly Schema[]>();

/** The schema of every definition and of every use. */
export function rootsOf(api: Api): readonly Schema[] {
  const roots =
    rootsByApi.get(api) ??
    [...api.definitions.values()]
      .map(({ schema }) => schema)
      .concat(usedSchemas(api));
  rootsByApi.set(api, roots);
  return roots;
}

/** Changes each schema of a kind, from the leaves up. Only a root in which one changes is walked. */
export function mapKind<K extends Kind>(
  api: Api,
  kind: K,
  change: (schema: Having<K>) => Schema,
): Api {
  const changed = new Map<Schema, Schema>();
  for (const root of rootsOf(api)) {
    const schemas = schemasIn(root, kind);
    let result: Schema | undefined;
    const first = schemas.findIndex((one) => (result = change(one)) !== one);
    if (first < 0) continue;
    // The walk meets them in the same order. None is asked twice, since `change` may report.
    let index = -1;
    const step = (schema: Schema): Schema => {
      if (kind !== "any" && schema.kind !== kind) return schema;
      if (++index < first) return schema;
      return index === first ? result! : change(schema as Having<K>);
    };
    changed.set(root, mapSchema(root, step));
  }
  return changed.size === 0
    ? api
    : mapRoots(api, (root) => changed.get(root) ?? root);
}
