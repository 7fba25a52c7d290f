// The headers of responses and of webhooks are lowered apart from the rest of the API. So their schemas give no definition, take no name
// from one, and change no other schema's shape; and a fault in a header, which no call needs, stops nothing.
import {
  EMPTY_API,
  type Api,
  type Parameter,
  type ResponseHeader,
} from "../../model/api.js";
import { UNKNOWN, type Definitions, type Schema } from "../../model/schema.js";
import { mapChildren } from "../../model/walk.js";
import { byText, isHttpToken } from "../../support/words.js";
import type { SpecNode } from "../load/node.js";
import { refine } from "../refine/index.js";
import { apartFrom, type Context } from "./context.js";
import { membersOf, readObject } from "./objects.js";
import { mergeParameters, parameterOf } from "./parameters.js";

/** A schema that needs more is recursive, or far too large for a header. */
const MOST_REFERENCES = 50;

/** Refining changes none of these, and most headers are one. */
const FINISHED_KINDS = ["string", "number", "boolean"];

/** The schema with each reference written out, or any value where that would take too many. */
function inlined(root: Schema, definitions: Definitions): Schema {
  let references = 0;
  const inline = (schema: Schema): Schema => {
    if (schema.kind !== "ref") return mapChildren(schema, inline);
    if (++references > MOST_REFERENCES) return UNKNOWN;
    return inline(definitions.get(schema.id)!.schema);
  };
  const schema = inline(root);
  return references > MOST_REFERENCES ? UNKNOWN : schema;
}

/** Refines the headers' schemas as payloads, which a program also receives. */
function refined<Header extends Parameter>(
  headers: readonly Header[],
  { schemas, report }: Context,
): Header[] {
  if (headers.every(({ schema }) => FINISHED_KINDS.includes(schema.kind)))
    return [...headers];
  const api: Api = {
    ...EMPTY_API,
    payloads: headers.map(({ name, schema }) => ({
      webhook: name,
      name,
      mediaType: "text/plain",
      format: "text",
      schema,
      encodings: [],
    })),
    definitions: schemas.finish(),
  };
  const { payloads, definitions } = refine(api, schemas.settings, report);
  return headers.map((header, index) => ({
    ...header,
    schema: inlined(payloads[index]!.schema, definitions),
  }));
}

/** The headers among a webhook's lists of parameters. */
export function lowerWebhookHeaders(
  lists: readonly SpecNode[],
  outer: Context,
): Parameter[] {
  if (!lists.some(({ exists }) => exists)) return [];
  const context = apartFrom(outer);
  const headers = mergeParameters(lists, context)
    .filter(({ name, location }) => location === "header" && isHttpToken(name))
    .map((one) =>
      parameterOf({ ...one, name: one.name.toLowerCase() }, "header", context),
    );
  return refined(headers, context);
}

export function lowerResponseHeaders(
  node: SpecNode,
  outer: Context,
): ResponseHeader[] {
  if (!node.exists) return [];
  const context = apartFrom(outer);
  const headers = new Map<string, ResponseHeader>();
  for (const member of membersOf(node, context)) {
    const name = member.key.toLowerCase();
    if (name === "content-type" || !isHttpToken(name)) continue;
    const object = readObject(member, "parameter", context);
    if (!object) continue;
    const declared = { name, location: "header", object };
    headers.set(name, {
      ...parameterOf(declared, "header", context),
      writtenName: member.key,
    });
  }
  const sorted = [...headers.values()].sort((a, b) => byText(a.name, b.name));
  return refined(sorted, context);
}
