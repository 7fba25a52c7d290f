// The plan as plugins see it.
import {
  API_CLIENT,
  asType,
  entryValue,
  functionOf,
} from "../../kit/files/symbols.js";
import { errorTypeOf, optionsTypeOf } from "../../kit/printers/operations.js";
import type * as Model from "../../model/api.js";
import { GROUP_OF } from "../../runtime/server/endpoint.js";
import { isStream } from "../../plan/outcomes.js";
import type { DefinitionPlan, OperationPlan, Plan } from "../../plan/plan.js";
import type { Location } from "../../support/diagnostics/location.js";
import type { Api, Content, NamedSchema, Operation } from "./plugin.js";

export interface View {
  readonly api: Omit<Api, "warn">;
  readonly operations: ReadonlyMap<object, OperationPlan>;
  /** Where a part of `api` is written in the spec. */
  placeOf(subject: object | undefined): Location;
}

/** Schemas are the model's own, which other plugins read too. A pattern stays as it is, since matching writes to it. */
function frozen<T>(value: T): T {
  const isData = typeof value === "object" && !(value instanceof RegExp);
  if (isData && !Object.isFrozen(value))
    Object.values(Object.freeze(value as object)).forEach(frozen);
  return value;
}

function contentsView(contents: readonly Model.Content[]): Content[] {
  return contents.map((content) => ({
    mediaType: content.mediaType,
    isStream: isStream(content),
    schema: content.schema,
  }));
}

function operationView(operation: OperationPlan): Operation {
  const { id, method, path, tags, summary, description, deprecated } =
    operation;
  const { names, module, body, responses, successes, needsOptions } = operation;
  return {
    name: names.call,
    id,
    method,
    path,
    tags,
    summary,
    description,
    deprecated,
    parameters: operation.parameters.map((parameter) => ({
      name: parameter.programName ?? parameter.name,
      wireName: parameter.name,
      in: GROUP_OF[parameter.in],
      required: parameter.required,
      description: parameter.description,
      deprecated: parameter.deprecated,
      schema: parameter.schema,
    })),
    body: body && {
      required: body.required,
      contents: contentsView(body.contents),
    },
    responses: responses.map((response) => ({
      status: response.status,
      isSuccess: successes.includes(response),
      contents: contentsView(response.contents),
    })),
    needsOptions,
    function: functionOf(operation),
    optionsType: optionsTypeOf(operation),
    errorType: errorTypeOf(operation),
    items: names.items ? entryValue(module, names.items) : undefined,
    pages: names.pages ? entryValue(module, names.pages) : undefined,
  };
}

function schemaView(definition: DefinitionPlan): NamedSchema {
  const { names, schema, typesModule, validatorsModule } = definition;
  return {
    name: names.type,
    schema,
    type: asType(entryValue(typesModule, names.type)),
    guard: entryValue(validatorsModule, names.guard),
  };
}

export function viewOf(plan: Plan): View {
  const operations = new Map(
    plan.operations.map((one) => [operationView(one), one]),
  );
  const schemas = new Map(
    plan.definitions.map((one) => [one.id, schemaView(one)]),
  );
  return {
    api: frozen({
      title: plan.api.title,
      description: plan.api.description,
      operations: [...operations.keys()],
      schemas: [...schemas.values()],
      schema: (id: string) => schemas.get(id)!,
      clientType: API_CLIENT,
      createClient: entryValue("client", "createClient"),
      callError: entryValue("client", "CallError"),
    }),
    operations,
    placeOf(subject) {
      const { at, schema } =
        operations.get(subject as Operation) ?? Object(subject);
      return at ?? schema?.at ?? plan.spec.root;
    },
  };
}
