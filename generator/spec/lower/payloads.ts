import type { Payload } from "../../model/api.js";
import { UNKNOWN } from "../../model/schema.js";
import { isRecord } from "../../support/json.js";
import { lowerRequestBody } from "./bodies.js";
import type { Context } from "./context.js";
import { endpointsOf, type Endpoint } from "./endpoints.js";
import { membersOf } from "./objects.js";
import { lowerWebhookHeaders } from "./response-headers.js";

const NO_BODY = {
  mediaType: "*/*",
  format: "bytes",
  schema: UNKNOWN,
  encodings: [],
  hasNoBody: true,
} as const;

function payloadOf(
  endpoint: Endpoint,
  words: string,
  group: readonly Endpoint[],
  context: Context,
): Payload[] {
  const { method, item, pathItem, operation, id } = endpoint;
  const others = group.filter((other) => other !== endpoint);
  const name = [
    words,
    others.some((other) => other.item !== item) && item.key,
    others.some((other) => other.item === item) && method.toLowerCase(),
  ];
  const webhook = name.filter(Boolean).join(" ");
  const shared = {
    webhook,
    name: `${webhook} payload`,
    operationId: id,
    isListed: endpoint.isListed,
    headers: lowerWebhookHeaders(
      [pathItem.get("parameters"), operation.get("parameters")],
      context,
    ),
  };
  const body = lowerRequestBody(operation, [], context);
  if (!body) return [{ ...shared, ...NO_BODY }];
  return body.contents.map(
    ({ mediaType, format, schema, encodings }, index) => ({
      ...shared,
      ...(index > 0 && {
        name: `${webhook} ${mediaType.split("/")[1]} payload`,
      }),
      mediaType,
      format,
      schema,
      encodings,
    }),
  );
}

/** OpenAPI 3.0 specs list webhooks under `x-webhooks`. That is no standard, so it is read only where it looks like `webhooks`. */
export function webhooksOf(context: Context): Endpoint[] {
  const { root } = context.spec;
  const extension = root.get("x-webhooks");
  const isUsual =
    isRecord(extension.value) &&
    extension
      .members()
      .every(({ key, value }) => /^(x-|\$ref$)/.test(key) || isRecord(value));
  const standard = root.get("webhooks");
  return endpointsOf(
    isUsual && !standard.exists ? extension : standard,
    context,
  );
}

export function lowerWebhooks(
  webhooks: readonly Endpoint[],
  context: Context,
): Payload[] {
  return webhooks.flatMap((webhook) => {
    const group = webhooks.filter(({ item }) => item === webhook.item);
    const { key } = webhook.item;
    return [
      ...payloadOf(webhook, key, group, context),
      ...callbacksOf(webhook, key, new Set(), context),
    ];
  });
}

/** `seen` holds the operations whose callbacks are taken, since callbacks may refer to each other. */
function callbacksOf(
  { operation }: Endpoint,
  owner: string,
  seen: Set<unknown>,
  context: Context,
): Payload[] {
  if (seen.has(operation.node.value)) return [];
  seen.add(operation.node.value);
  return membersOf(operation.get("callbacks"), context).flatMap((callback) => {
    const group = endpointsOf(callback, context);
    const words = `${owner} ${callback.key}`;
    return group.flatMap((endpoint) => [
      ...payloadOf(endpoint, words, group, context),
      ...callbacksOf(endpoint, words, seen, context),
    ]);
  });
}

export function lowerCallbacks(
  endpoint: Endpoint,
  context: Context,
): Payload[] {
  if (context.spec.version === "2.0") return [];
  const { id, method, item } = endpoint;
  return callbacksOf(
    endpoint,
    id ?? `${method.toLowerCase()} ${item.key}`,
    new Set(),
    context,
  );
}
