import type { Api, Content } from "../../model/api.js";
import type { Definition, Schema } from "../../model/schema.js";
import { childrenOf } from "../../model/walk.js";
import { operationWords } from "../../model/operation-words.js";
import { mapSlots, withDefinitions, type Slot } from "./slots.js";

type BodySlot = Exclude<Slot, { role: "parameter" | "payload" }>;

/** Whether a schema spells out an object, which reads better under a name. */
function deservesName(schema: Schema): boolean {
  if (schema.kind === "union" && schema.tag) return true;
  return (
    (schema.kind === "object" && schema.properties.length > 0) ||
    childrenOf(schema).some(deservesName)
  );
}

/** What tells a content from those before it: nothing for the first. */
function variantOf(content: Content, siblings: readonly Content[]): string {
  if (siblings[0] === content) return "";
  const isOnlyOne =
    siblings.filter(({ format }) => format === content.format).length === 1;
  return isOnlyOne ? content.format : content.mediaType.split("/").at(-1)!;
}

function suffixOf(slot: BodySlot): string {
  const { operation, content } = slot;
  if (slot.role === "body")
    return `${variantOf(content, operation.body!.contents)} body`;
  const { contents } = operation.responses.find(
    ({ status }) => status === slot.status,
  )!;
  const main = operation.responses.find(
    ({ status, contents }) =>
      String(status).startsWith("2") && contents.length > 0,
  );
  const status = slot.status === main?.status ? "" : slot.status;
  if (content.format === "events") return `${status} event`;
  if (content.format === "lines") return `${status} item`;
  return `${status} ${variantOf(content, contents)} response`;
}

function fingerprint(schema: Schema): string {
  return JSON.stringify(schema, (key, value: unknown) =>
    key === "at" ? undefined : value instanceof RegExp ? String(value) : value,
  );
}

/** Names the inline objects of bodies and payloads after their operation: `CreatePetBody`, `GetPet404Response`. */
export function hoistBodies(api: Api): Api {
  const definitions = new Map(api.definitions);
  const define = (key: string, name: string, schema: Schema): Schema => {
    let id = key;
    while (definitions.has(id)) id += "'";
    definitions.set(id, {
      id,
      name,
      declared: false,
      qualifier: "inline",
      schema,
    } satisfies Definition);
    return { kind: "ref", id };
  };
  // Several media types of one body often share their schema.
  let previous:
    { place: string; schema: Schema; reference: Schema } | undefined;

  const hoisted = mapSlots(api, (schema, slot) => {
    if (slot.role === "parameter" || !deservesName(schema)) return schema;
    if (slot.role === "payload")
      return define(
        `payload ${slot.name}`,
        /payload$/i.test(slot.name) ? slot.name : `${slot.name} payload`,
        schema,
      );
    const { operation, content } = slot;
    const place = `${operation.method} ${operation.path} ${slot.role === "body" ? "body" : slot.status}`;
    if (
      previous?.place !== place ||
      fingerprint(previous.schema) !== fingerprint(schema)
    ) {
      previous = {
        place,
        schema,
        reference: define(
          `${place} ${content.mediaType}`,
          `${operationWords(operation)} ${suffixOf(slot)}`,
          schema,
        ),
      };
    }
    return previous.reference;
  });
  return withDefinitions(hoisted, definitions.values());
}
