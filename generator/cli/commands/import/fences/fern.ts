// Fern prints its fences from a model of its own, and some of that shows through. This makes plain OpenAPI of them.
import { isRecord } from "../../../../support/json.js";
import { pascalCase } from "../../../../support/words.js";
import {
  fieldsOf,
  listOf,
  operationsOf,
  SCHEMAS,
  visitObjects,
  type Fields,
} from "../fragment.js";
import { freeName, keyOf } from "../names.js";

/** A type's id in Fern's model: `type_pets/toys:Ball`. */
const TYPE_ID = /^type_([^:]*):(.+)$/;
const PACKAGE_PREFIX = /^subpackage_/;
const MADE_UP_BODY = /_Response_\d{3}$/;

/** A value of an enum may be written `{ value }`, and a boolean is then still called a string. */
function unwrapEnum(schema: Fields): void {
  const entries = listOf(schema.enum);
  const types = [schema.type].flat();
  const isWrapped = (entry: unknown): boolean =>
    isRecord(entry) && "value" in entry;
  if (!types.includes("string") || types.includes("object")) return;
  if (!entries.some(isWrapped)) return;
  const values = entries.map((entry) =>
    isWrapped(entry) ? fieldsOf(entry).value : entry,
  );
  schema.enum = values;
  if (!values.every((value) => typeof value === "boolean")) return;
  schema.type = types.includes("null") ? ["boolean", "null"] : "boolean";
}

/** An operation's tag may be a list of the packages around it, of which the last is its own. */
function flattenTags(operation: Fields): void {
  const tags = listOf(operation.tags)
    .map((tag) => (Array.isArray(tag) ? tag.at(-1) : tag))
    .map((tag) => String(tag ?? "").replace(PACKAGE_PREFIX, ""))
    .filter(Boolean);
  if (tags.length > 0) operation.tags = tags;
  else delete operation.tags;
}

/** For a response with no body, Fern makes up an empty object, which a client would then wait for. */
function dropMadeUpBodies(operation: Fields, schemas: Fields): void {
  for (const [status, value] of Object.entries(fieldsOf(operation.responses))) {
    const response = fieldsOf(value);
    const [content] = Object.values(fieldsOf(response.content));
    const { $ref } = fieldsOf(fieldsOf(content).schema);
    const name = String($ref).slice(SCHEMAS.length);
    const { description } = fieldsOf(schemas[name]);
    const isEmpty = status === "204" || description === "Empty response body";
    if (!isEmpty || !MADE_UP_BODY.test(name)) continue;
    delete response.content;
    delete schemas[name];
  }
}

/** Gives each schema a plain name. A reference holds the old one without escapes, so a `/` in it leads nowhere. */
function renameSchemas(document: Fields, schemas: Fields): Fields {
  const taken = new Set(Object.keys(schemas));
  const names = new Map<string, string>();
  for (const old of Object.keys(schemas)) {
    const [, group = "", bare = old] = TYPE_ID.exec(old) ?? [];
    const key = keyOf(bare);
    const name =
      key === old ? old : freeName([key, pascalCase(group) + key], taken);
    taken.add(name);
    names.set(old, name);
  }
  const renamed = (target: unknown): unknown => {
    const name = names.get(String(target).replace(SCHEMAS, ""));
    return name === undefined ? target : SCHEMAS + name;
  };
  visitObjects(document, (object) => {
    if ("$ref" in object) object.$ref = renamed(object.$ref);
    const mapping = fieldsOf(object.mapping);
    for (const tag of Object.keys(mapping))
      mapping[tag] = renamed(mapping[tag]);
  });
  return Object.fromEntries(
    [...names].map(([old, name]) => [name, schemas[old]]),
  );
}

/** Some fences have no servers, and the request line is the server and the path. */
function addServer(document: Fields, url: string): void {
  if (listOf(document.servers).length > 0) return;
  const path = Object.keys(fieldsOf(document.paths)).find((key) =>
    url.endsWith(key),
  );
  const base = path && url.slice(0, -path.length);
  if (base) document.servers = [{ url: base }];
}

/** `url` is that of the page's request line. */
export function mendFernFence(document: Fields, url: string | undefined): void {
  const components = fieldsOf(document.components);
  const schemas = fieldsOf(components.schemas);
  for (const operation of operationsOf(document)) {
    flattenTags(operation);
    dropMadeUpBodies(operation, schemas);
    for (const parameter of listOf(operation.parameters).map(fieldsOf))
      if (parameter.in === "path") parameter.required = true;
  }
  visitObjects(document, unwrapEnum);
  if (components.schemas) components.schemas = renameSchemas(document, schemas);
  if (url) addServer(document, url);
}
