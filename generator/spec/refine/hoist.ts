import type { Content } from "../../model/api.js";
import type { Definition, Derivation, Schema } from "../../model/schema.js";
import { childrenOf } from "../../model/walk.js";
import {
  identityOf,
  operationWords,
  routeOf,
} from "../../model/operation-words.js";
import { mapUses, withDefinitions, type SchemaUse } from "../../model/uses.js";
import { JSON_TYPE } from "../lower/body-formats.js";
import { fingerprint } from "./fingerprint.js";
import { finished, type After } from "./stage.js";
import { isSuccess } from "../../model/status.js";

type BodyUse = Exclude<SchemaUse, { role: "parameter" | "payload" }>;

/** Whether a schema spells out an object, which reads better under a name. */
function deservesName(schema: Schema): boolean {
  if (schema.kind === "union" && schema.tag) return true;
  return (
    (schema.kind === "object" && schema.properties.length > 0) ||
    childrenOf(schema).some(deservesName)
  );
}

/** The word for a media type in a body's name, such as `form`. The first media type needs none. */
function variantOf(content: Content, siblings: readonly Content[]): string {
  if (siblings[0] === content) return "";
  const isOnlyOne =
    siblings.filter(({ format }) => format === content.format).length === 1;
  return isOnlyOne ? content.format : content.mediaType.split("/").at(-1)!;
}

function suffixOf(use: BodyUse): string {
  const { operation, content } = use;
  if (use.role === "body")
    return `${variantOf(content, operation.body!.contents)} body`;
  const { contents } = operation.responses.find(
    ({ status }) => status === use.status,
  )!;
  const main = operation.responses.find(
    ({ status, contents }) => isSuccess(status) && contents.length > 0,
  );
  const status = use.status === main?.status ? "" : use.status;
  if (content.format === "events") return `${status} event`;
  // Lines that the spec declares as one JSON body keep the name of that body.
  if (content.format === "lines" && content.mediaType !== JSON_TYPE)
    return `${status} item`;
  return `${status} ${variantOf(content, contents)} response`;
}

/** Names the inline objects of bodies and payloads after their operation: `CreatePetBody`, `GetPet404Response`. */
export function hoistBodies(api: After<"limited types">): After<"hoisting"> {
  const definitions = new Map(api.definitions);
  const define = (
    key: string,
    name: string,
    schema: Schema,
    derivation?: Derivation,
  ): Schema => {
    let id = key;
    while (definitions.has(id)) id += "'";
    definitions.set(id, {
      id,
      name,
      derivation,
      declared: false,
      qualifier: "inline",
      schema,
    } satisfies Definition);
    return { kind: "ref", id };
  };
  // Several media types of one body often share their schema.
  let previous:
    { owner: string; schema: Schema; reference: Schema } | undefined;

  const hoisted = mapUses(api, (schema, use) => {
    if (use.role === "parameter" || !deservesName(schema)) return schema;
    if (use.role === "payload")
      return define(
        `payload ${use.name}`,
        /payload$/i.test(use.name) ? use.name : `${use.name} payload`,
        schema,
      );
    const { operation, content } = use;
    const owner = `${routeOf(operation)} ${use.role === "body" ? "body" : use.status}`;
    if (
      previous?.owner !== owner ||
      fingerprint(previous.schema) !== fingerprint(schema)
    ) {
      previous = {
        owner,
        schema,
        reference: define(
          `${owner} ${content.mediaType}`,
          `${operationWords(operation)} ${suffixOf(use)}`,
          schema,
          { owner: identityOf(operation), suffix: suffixOf(use) },
        ),
      };
    }
    return previous.reference;
  });
  const result = withDefinitions(hoisted, definitions.values());
  return finished(result);
}
