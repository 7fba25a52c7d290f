// What tells each webhook from the others, and from events that the spec does not list.
import { alternativesOf } from "../../model/alternatives.js";
import type { Payload } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import { wireNameIn } from "../../model/revival.js";
import type { Definitions, Schema } from "../../model/schema.js";
import type {
  DeclaredWebhook,
  EventHeader,
  WebhookTag,
} from "../../runtime/server/endpoint.js";
import {
  eventKey,
  NAMING_PROPERTY,
} from "../../runtime/server/webhooks/webhook-identity.js";
import { groupBy } from "../../support/collections.js";
import type { Json } from "../../support/json.js";
import type { Outlines } from "./outlines.js";
import { requestContentOf } from "./requests.js";

const EVENT_HEADER = /(^|[-_])(event|topic)([-_]?(type|name|key))?$/;
const ID_HEADER =
  /(^|-)(delivery(-id)?|(webhook|event|message)-id|idempotency-key)$/;

/** A header or a property for which the spec lists the values. */
interface Listed {
  readonly webhook: string;
  readonly tag: WebhookTag;
}

/** The values that the spec lists, also of an open enum. There are none where it allows others. */
function listedValues(schema: Schema, definitions: Definitions): Json[] {
  const listed = alternativesOf(schema, definitions).filter(
    ({ open }) => !open,
  );
  const isFixed = listed.every(
    ({ kind, value }) =>
      kind === "literal" && (value === null || typeof value !== "object"),
  );
  return isFixed ? listed.map(({ value }) => value!) : [];
}

function namesEvent(tag: WebhookTag): boolean {
  if ("header" in tag) return EVENT_HEADER.test(tag.header);
  const key = tag.path.at(-1)!;
  return NAMING_PROPERTY.test(key) || key === "action";
}

/** Below the top, as in `event.type`, only a property whose name says so can be a tag. */
function listedIn(
  { webhook, headers = [], schema }: Payload,
  definitions: Definitions,
): Listed[] {
  const { properties } = factsOf(definitions);
  const ofHeaders = headers.map(({ name, schema, required }) => ({
    header: name,
    values: listedValues(schema, definitions).map(String),
    optional: !required || undefined,
  }));
  const ofPayload = [...properties(schema).values()].flatMap((outer) =>
    [
      [outer],
      ...[...properties(outer.schema).values()]
        .filter(({ name }) => NAMING_PROPERTY.test(name))
        .map((inner) => [outer, inner]),
    ].map((steps) => ({
      path: steps.map(({ name }, depth) =>
        wireNameIn(depth === 0 ? schema : outer.schema, name, definitions),
      ),
      values: listedValues(steps.at(-1)!.schema, definitions),
      optional: steps.some(({ required }) => !required) || undefined,
    })),
  );
  return [...ofHeaders, ...ofPayload]
    .filter(({ values }) => values.length > 0)
    .map((tag) => ({ webhook, tag }));
}

function placeOf({ tag }: Listed): string {
  return JSON.stringify("header" in tag ? tag.header : tag.path);
}

/** A new value of a tag is another event. One of any other enum is drift. `peers` are all that list values at its place. */
function isTag({ webhook, tag }: Listed, peers: readonly Listed[]): boolean {
  const others = peers.filter((peer) => peer.webhook !== webhook);
  const differs = others.some(
    (other) => !other.tag.values.some((value) => tag.values.includes(value)),
  );
  const isSingle = tag.values.length === 1;
  if ("path" in tag && tag.path.length > 1) return isSingle && differs;
  return namesEvent(tag) || differs || (isSingle && others.length === 0);
}

/** The example of a header, where the webhooks have not all copied it from one another. */
function ownExample(
  payload: Payload,
  header: string,
  payloads: readonly Payload[],
): string[] {
  const exampleOf = ({ headers }: Payload): Json | undefined =>
    headers?.find(({ name }) => name === header)?.examples[0]?.value;
  const example = exampleOf(payload);
  const isOwn = payloads.every(
    (other) =>
      other.webhook === payload.webhook || exampleOf(other) !== example,
  );
  return typeof example === "string" && isOwn ? [example] : [];
}

/** GitHub's `label-deleted` comes with the event `label`, and the action `deleted` in its payload. */
function eventHeaderOf(
  payload: Payload,
  tags: readonly WebhookTag[],
  payloads: readonly Payload[],
): EventHeader | undefined {
  const { webhook, operationId, headers = [] } = payload;
  const header = headers.find(({ name }) => EVENT_HEADER.test(name));
  const key = eventKey(webhook);
  const fixed = tags.flatMap(({ values }) =>
    values.map((value) => eventKey(String(value))),
  );
  // A fixed value that is the whole name, or the header's own, says all that the header could.
  const isTold =
    fixed.includes(key) ||
    tags.some((tag) => "header" in tag && tag.header === header?.name);
  if (!header || isTold) return undefined;
  const stems = fixed
    .filter((value) => value && key.endsWith(value))
    .map((value) => key.slice(0, -value.length));
  const others = [
    operationId?.split("/")[0] ?? [],
    fixed,
    ownExample(payload, header.name, payloads),
  ].flat();
  const aliases = new Set(stems.length > 0 ? stems : others.map(eventKey));
  aliases.delete(key);
  return {
    header: header.name,
    aliases: aliases.size > 0 ? [...aliases] : undefined,
    optional: !header.required || undefined,
  };
}

/** One for each payload, in their order. */
export function webhooksOf(
  payloads: readonly Payload[],
  outlines: Outlines,
): DeclaredWebhook[] {
  const { definitions } = outlines;
  const listed = payloads.map((payload) => listedIn(payload, definitions));
  const byPlace = groupBy(listed.flat(), placeOf);
  return payloads.map((payload, index) => {
    const tags = listed[index]!.filter((one) =>
      isTag(one, byPlace.get(placeOf(one))!),
    ).map(({ tag }) => tag);
    return {
      name: payload.webhook,
      event: eventHeaderOf(payload, tags, payloads),
      tags: tags.length > 0 ? tags : undefined,
      idHeader: payload.headers?.find(({ name }) => ID_HEADER.test(name))?.name,
      content: payload.hasNoBody
        ? undefined
        : requestContentOf(payload, outlines),
      properties: [
        ...factsOf(definitions).properties(payload.schema).keys(),
      ].map((name) => wireNameIn(payload.schema, name, definitions)),
    };
  });
}
