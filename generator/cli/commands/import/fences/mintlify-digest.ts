// Mintlify's pages of 2025 hold a digest of one operation under the heading "OpenAPI". This turns it back.
import type { RootContent } from "mdast";
import { toString } from "mdast-util-to-string";
import { isRecord } from "../../../../support/json.js";
import { camelCase } from "../../../../support/words.js";
import {
  compact,
  fieldsOf,
  listOf,
  visitObjects,
  type Fields,
} from "../fragment.js";
import { upgrade } from "../json-schema.js";
import { isFitForId } from "../names.js";
import { isTitle, type Page } from "../page.js";
import { unlessEmpty } from "../../../../support/collections.js";

export function isDigest(document: Fields): boolean {
  const { path, method } = fieldsOf(document.paths);
  return typeof path === "string" && typeof method === "string";
}

function entriesOf(value: unknown): [string, Fields][] {
  return Object.entries(fieldsOf(value)).map(([key, one]) => [
    key,
    fieldsOf(one),
  ]);
}

function restoreKeywords(schema: Fields): void {
  // A type such as `enum<string>`, or `file`.
  const { type } = schema;
  if (typeof type === "string")
    schema.type = type.replace(/^enum<(.*)>$/, "$1");
  if (type === "file")
    Object.assign(schema, { type: "string", format: "binary" });
  if (type === "any") delete schema.type;
  if (typeof schema.required === "boolean") delete schema.required;
  if (schema.requiredProperties) schema.required = schema.requiredProperties;
  delete schema.requiredProperties;
  delete schema.refIdentifier;
  // Each property is wrapped in an `allOf` of one.
  const [only, ...others] = listOf(schema.allOf);
  if (
    isRecord(only) &&
    others.length === 0 &&
    Object.keys(schema).length === 1
  ) {
    delete schema.allOf;
    Object.assign(schema, only);
  }
}

/** The digest gives every schema as a list of alternatives. */
function schemaOf(alternatives: unknown): unknown {
  const anyOf = structuredClone(listOf(alternatives));
  visitObjects(anyOf, restoreKeywords);
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {});
}

function contentOf(byMediaType: unknown): Fields | undefined {
  const contents = entriesOf(byMediaType)
    .filter(([type]) => type !== "_mintlify/placeholder")
    .map(([type, { schemaArray, examples }]) => [
      type,
      compact({
        schema: schemaOf(schemaArray),
        examples: unlessEmpty(fieldsOf(examples)),
      }),
    ]);
  return unlessEmpty(Object.fromEntries(contents));
}

function parametersOf(byLocation: unknown): Fields[] {
  return entriesOf(byLocation).flatMap(([location, byName]) =>
    entriesOf(byName).map(([name, { schema, ...rest }]) => {
      const { required } = fieldsOf(listOf(schema)[0]);
      return compact({
        name,
        in: location,
        required: required === true || location === "path" || undefined,
        ...rest,
        schema: schemaOf(schema),
      });
    }),
  );
}

function securityOf(options: unknown): { schemes: Fields; security: Fields[] } {
  const schemes = new Map<string, Fields>();
  const security = listOf(options)
    .map(fieldsOf)
    .map(({ title, parameters }) => {
      const credentials = entriesOf(parameters).flatMap(([location, byName]) =>
        entriesOf(byName).map(([name, scheme]) => ({ location, name, scheme })),
      );
      const names = credentials.map(({ location, name, scheme }) => {
        const key = camelCase(
          credentials.length === 1 ? String(title ?? name) : name,
        );
        if (scheme.type === "apiKey")
          schemes.set(key, { ...scheme, in: location, name });
        // The digest keeps no flows of OAuth, whose token is a bearer's.
        else schemes.set(key, { scheme: "bearer", ...scheme, type: "http" });
        return key;
      });
      return Object.fromEntries(names.map((name) => [name, []]));
    });
  return { schemes: Object.fromEntries(schemes), security };
}

/** What a digest leaves to its page: the title above it, and the quotation under that title. */
export function leadOf(page: Page, before: readonly RootContent[]): Fields {
  const index = before.findLastIndex(isTitle);
  if (index === -1) return {};
  const [summary, next] = [toString(before[index]), before[index + 1]];
  return compact({
    operationId: isFitForId(summary) ? camelCase(summary) : undefined,
    summary,
    description:
      next?.type === "blockquote"
        ? page.markdownOf([next]).replace(/^> ?/gm, "").trim()
        : undefined,
  });
}

export function fromDigest(digest: Fields, lead: Fields): Fields {
  const { path, method, servers, deprecated, ...parts } = fieldsOf(
    digest.paths,
  );
  const request = fieldsOf(parts.request);
  const { schemes, security } = securityOf(request.security);
  const content = contentOf(request.body);
  const isRequired = entriesOf(request.body).some(([, { schemaArray }]) =>
    listOf(schemaArray).some((one) => fieldsOf(one).required === true),
  );
  const responses = entriesOf(parts.response).map(([status, byMediaType]) => [
    status,
    compact({
      description: entriesOf(byMediaType)[0]?.[1].description ?? "",
      content: contentOf(byMediaType),
    }),
  ]);
  const operation = compact({
    ...lead,
    deprecated: deprecated === true || undefined,
    parameters: unlessEmpty(parametersOf(request.parameters)),
    requestBody:
      content && compact({ required: isRequired || undefined, content }),
    responses: Object.fromEntries(responses),
  });
  const document = compact({
    openapi: "3.1.0",
    servers,
    security: unlessEmpty(security),
    [parts.type === "webhook" ? "webhooks" : "paths"]: {
      [String(path)]: { [String(method).toLowerCase()]: operation },
    },
    components: { ...fieldsOf(digest.components), securitySchemes: schemes },
  });
  // A digest does not say which version its schemas were written for.
  visitObjects(document, upgrade);
  return document;
}
