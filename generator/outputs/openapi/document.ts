// openapi-typescript reads one well-formed OpenAPI 3.0 or 3.1 document, and changes it. This makes one for it.
import type { SpecNode } from "../../spec/load/node.js";
import type { Spec } from "../../spec/load/spec.js";
import type { Api } from "../../model/api.js";
import { MessageCopies, SECTIONS } from "./messages.js";
import {
  mapMembers,
  notesOf,
  sortedMembers,
  type JsonObject,
} from "./nodes.js";
import { SchemaCopies } from "./schemas.js";

/** The methods that openapi-typescript knows. */
const METHODS = "get put post delete options head patch trace".split(" ");

/** A copy of the spec, overlays and other files included, with only the operations that the client has. */
export function plainDocument(spec: Spec, api: Api): object {
  const { root, version } = spec;
  const components = root.get("components");
  const schemas = new SchemaCopies(
    spec,
    version === "2.0" ? root.get("definitions") : components.get("schemas"),
  );
  const messages = new MessageCopies(spec, schemas);
  const items = new PathItemCopies(spec, messages);

  const kept = new Set(
    api.operations.map(({ method, path }) => `${method.toLowerCase()} ${path}`),
  );
  const paths = sortedMembers(root.get("paths")).flatMap((item) => {
    const methods = METHODS.filter((name) => kept.has(`${name} ${item.key}`));
    return methods.length > 0 ? [[item.key, items.copy(item, methods)]] : [];
  });
  const webhooks = mapMembers(root.get("webhooks"), (item) =>
    items.copy(item, METHODS),
  );
  const shared = SECTIONS.map((section) => [
    section,
    mapMembers(components.get(section), (member) =>
      messages.copy(messages.resolve(member)),
    ),
  ]);
  return {
    paths: Object.fromEntries(paths),
    webhooks,
    components: { ...Object.fromEntries(shared), schemas: schemas.finish() },
  };
}

class PathItemCopies {
  private readonly spec: Spec;
  private readonly messages: MessageCopies;
  private readonly ids = new Set<string | undefined>();

  constructor(spec: Spec, messages: MessageCopies) {
    this.spec = spec;
    this.messages = messages;
  }

  copy(item: SpecNode, methods: readonly string[]): JsonObject {
    const target = this.messages.resolve(item);
    const member = (key: string): SpecNode =>
      item.get(key).exists ? item.get(key) : target.get(key);
    const shared = member("parameters").items();
    const operations = methods
      .map(member)
      .filter((operation) => operation.exists)
      .map((operation) => [operation.key, this.operation(operation, shared)]);
    return Object.fromEntries(operations);
  }

  private operation(node: SpecNode, shared: SpecNode[]): JsonObject {
    const parameters = [...shared, ...node.get("parameters").items()];
    const id = node.get("operationId").text;
    // An id becomes a key of `operations`, so an operation that repeats one is left without it.
    const operationId = this.ids.has(id) ? undefined : id;
    this.ids.add(id);
    const parts =
      this.spec.version === "2.0"
        ? this.swaggerParts(node, parameters)
        : this.parts(node, parameters);
    return { ...notesOf(node), operationId, ...parts };
  }

  private parts(node: SpecNode, parameters: SpecNode[]): JsonObject {
    const { messages } = this;
    const body = node.get("requestBody");
    return {
      parameters: parameters.map((one) => messages.use(one, "parameters")),
      requestBody: body.exists && messages.use(body, "requestBodies"),
      responses: responsesOf(node, (one) => messages.use(one, "responses")),
    };
  }

  private swaggerParts(node: SpecNode, parameters: SpecNode[]): JsonObject {
    const { messages } = this;
    const mediaTypes = (key: string, usual = "application/json"): string[] => {
      const list = node.get(key).exists ? node : this.spec.root;
      const declared = list.get(key).items();
      return declared.length > 0 ? declared.map((t) => t.text ?? "") : [usual];
    };
    const located = (...places: string[]): SpecNode[] =>
      parameters
        .map((parameter) => messages.resolve(parameter))
        .filter((parameter) => places.includes(parameter.get("in").text ?? ""));

    const body = located("body").at(-1);
    const form = located("formData");
    const formTypes = mediaTypes(
      "consumes",
      "application/x-www-form-urlencoded",
    );
    return {
      parameters: located("path", "query", "header").map((parameter) =>
        messages.swaggerField(parameter),
      ),
      requestBody: body
        ? messages.swaggerBody(body, mediaTypes("consumes"))
        : form.length > 0 && messages.swaggerForm(form, formTypes),
      responses: responsesOf(node, (one) =>
        messages.swaggerBody(messages.resolve(one), mediaTypes("produces")),
      ),
    };
  }
}

function responsesOf(
  operation: SpecNode,
  copy: (response: SpecNode) => JsonObject,
): JsonObject {
  const responses = sortedMembers(operation.get("responses"))
    .filter(({ key }) => !key.startsWith("x-"))
    .map((response) => [response.key, copy(response)]);
  return Object.fromEntries(responses);
}
