// Which webhook a request is. What the request says of itself comes first, and its shape only after that.
import type { Finding } from "../../checks/findings.js";
import { issueOf, type Issue } from "../../checks/issues.js";
import { withSource } from "../../checks/rounded.js";
import { responseFindings } from "../../drift/report.js";
import { own } from "../../wire/members.js";
import { decodeBody } from "../request/bodies.js";
import type { BodyBytes } from "../request/body-bytes.js";
import type { DeclaredWebhook, WebhookTag } from "../endpoint.js";
import { jsonValue } from "../request/json.js";
import { contentFor } from "../negotiation.js";
import { strictFormDecode } from "../parameters/percent-encoding.js";
import { issuesUnder, Refusal } from "../refusal.js";
import { escapeIssue, fault } from "../request/strictness.js";
import { mediaKindOf } from "../../wire/media-types.js";

/** A request whose signature has been verified. */
export interface Delivery {
  readonly headers: Headers;
  readonly bytes: BodyBytes;
  readonly maxDepth: number;
}

/** A delivery, read as one webhook. */
export interface WebhookReading {
  readonly webhook: DeclaredWebhook;
  readonly body: unknown;
  readonly text: string;
  readonly issues: readonly Issue[];
  /** The issues in full. There are none where the body could not be parsed. */
  readonly findings: readonly Finding[];
}

interface OpenedDelivery extends Delivery {
  readonly contentType: string;
  readonly text: string;
  /** The value of the text, where it is JSON. */
  readonly json: unknown;
}

/** The properties in which senders put the name of a webhook. */
export const NAMING_PROPERTY = /^(type|event([-_]?(type|name))?|topic)$/i;

const DOTTED_NAME = /^\w+(\.\w+)+$/;
const WRAPPED_JSON = /^payload=(?:%7B|%5B|[{[])[^&]*$/i;

/** One spelling for `pull_request`, `pull-request` and `PullRequest`. */
export function eventKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** GitHub and Slack may send the JSON of a webhook as the one field of a form. */
function openDelivery(
  delivery: Delivery,
  webhooks: readonly DeclaredWebhook[],
): OpenedDelivery {
  const contentType = delivery.headers.get("content-type") ?? "";
  const text = new TextDecoder().decode(delivery.bytes);
  const isWrapped =
    mediaKindOf(contentType) === "form" &&
    WRAPPED_JSON.test(text) &&
    webhooks.some(({ content }) => content?.format === "json");
  if (!isWrapped)
    return { ...delivery, contentType, text, json: jsonValue(text) };
  try {
    const inner = strictFormDecode(text.slice("payload=".length));
    const bytes = new Uint8Array(new TextEncoder().encode(inner));
    return {
      ...delivery,
      bytes,
      contentType: "application/json",
      text: inner,
      json: jsonValue(inner),
    };
  } catch (error) {
    throw new Refusal(400, "The form is malformed.", {
      issues: issuesUnder(["body"], [escapeIssue(error)]),
    });
  }
}

function readingAs(
  webhook: DeclaredWebhook,
  { bytes, contentType, maxDepth, text }: OpenedDelivery,
): WebhookReading {
  const { content } = webhook;
  const { value: body, issues } = content
    ? decodeBody(bytes, contentType, content, { maxDepth, isLossless: true })
    : {
        value: undefined,
        issues: bytes.length > 0 ? [fault("type", "no body")] : [],
      };
  // The check of JSON Lines is that of one line.
  if (issues.length === 0 || body === undefined || content?.format === "lines")
    return { webhook, body, text, issues, findings: [] };
  const findings = withSource(
    () => text,
    () => responseFindings(content!.check!, body),
  );
  return { webhook, body, text, issues: findings.map(issueOf), findings };
}

/** Under the wire's names, by which webhooks are told apart. */
function bodyAsSent({ webhook, body }: WebhookReading): unknown {
  return webhook.content?.check?.names?.toWire(body) ?? body;
}

function tagValue(
  tag: WebhookTag,
  headers: Headers,
  payload: unknown,
): unknown {
  if ("header" in tag) return headers.get(tag.header) ?? undefined;
  return tag.path.reduce((holder, key) => own(Object(holder), key), payload);
}

/** Whether a payload's `type` is the name of another event: one that is listed, or one that is written like this one. */
function isOtherName(
  said: string,
  name: string,
  webhooks: readonly DeclaredWebhook[],
): boolean {
  if (webhooks.some((other) => other.name === said)) return true;
  if (eventKey(said).includes(eventKey(name))) return false;
  const family = /^[^\W_]+[-_.:/]/.exec(name)?.[0];
  return (
    (DOTTED_NAME.test(said) && DOTTED_NAME.test(name)) ||
    (family !== undefined && said.startsWith(family))
  );
}

/** How many things that a request says of itself speak for a webhook; -1 where one speaks against it. */
function evidenceFor(
  webhook: DeclaredWebhook,
  delivery: OpenedDelivery,
  webhooks: readonly DeclaredWebhook[],
  isWanted: boolean,
): number {
  const { name, event, tags = [], content, properties } = webhook;
  const { headers, json } = delivery;
  const isForm = content?.format === "form" || content?.format === "multipart";
  const payload = isForm ? bodyAsSent(readingAs(webhook, delivery)) : json;
  let count = 0;
  for (const tag of tags) {
    const value = tagValue(tag, headers, payload);
    if (tag.values.includes(value ?? null)) count++;
    else if (value !== undefined || !tag.optional) return -1;
  }
  // The program's word stands in for the conventions below, but not for the spec's fixed values.
  if (isWanted) return count;
  const said = Object.entries(Object(payload)).flatMap(([key, value]) =>
    NAMING_PROPERTY.test(key) && typeof value === "string" ? [value] : [],
  );
  const sentEvent = event && headers.get(event.header);
  // Beside such a header, a `type` that the webhook does not declare means something else.
  const mayName =
    !sentEvent || properties.some((key) => NAMING_PROPERTY.test(key));
  if (mayName && said.includes(name)) return count + 1;
  if (sentEvent) {
    const keys = [eventKey(name), ...(event.aliases ?? [])];
    return keys.includes(eventKey(sentEvent)) ? count + 1 : -1;
  }
  if (event && !event.optional) return -1;
  if (count > 0) return count;
  // A request that has the tag of other webhooks is not a looser one that knows no such tag.
  const isStrange = (tag: WebhookTag): boolean =>
    tagValue(tag, headers, payload) !== undefined &&
    ("header" in tag || !properties.includes(tag.path[0]!));
  const hasStrangeTag = webhooks.some(
    (other) =>
      other.tags?.some(isStrange) ||
      (other.event && headers.has(other.event.header)),
  );
  return hasStrangeTag || said.some((one) => isOtherName(one, name, webhooks))
    ? -1
    : 0;
}

/** The candidates of a media type, or all where none has it, since senders are careless with `Content-Type`. */
function sentAs(
  { contentType, bytes }: OpenedDelivery,
  candidates: readonly DeclaredWebhook[],
): readonly DeclaredWebhook[] {
  const contents = candidates.flatMap(({ content }) => content ?? []);
  const mediaType = contentFor(contents, contentType)?.mediaType;
  const typed = candidates.filter(({ content }) =>
    content ? content.mediaType === mediaType : bytes.length === 0,
  );
  return typed.length > 0 ? typed : candidates;
}

/** The reading that declares most of the payload's properties. One that declares fewer never stands in for it. */
function byShape(
  readings: readonly WebhookReading[],
  isTold: boolean,
): WebhookReading {
  const ranked = readings
    .map((reading) => {
      const sent = bodyAsSent(reading);
      const keys = Object.keys(typeof sent === "object" ? Object(sent) : {});
      const known = keys.filter((key) =>
        reading.webhook.properties.includes(key),
      ).length;
      return {
        ...reading,
        known,
        size: keys.length,
        fits: reading.issues.length === 0,
      };
    })
    .sort((a, b) => b.known - a.known || a.issues.length - b.issues.length);
  const best = ranked[0]!;
  const { name, properties } = best.webhook;
  const others = ranked.filter(({ webhook }) => webhook.name !== name);
  const rival = others[0]?.known === best.known ? others[0] : undefined;
  if (isTold && others.length === 0) return best;
  const isStranger = best.known === 0 && best.size > 0 && properties.length > 0;
  if (best.fits && !isStranger) {
    if (!rival?.fits) return best;
    throw new Refusal(
      500,
      `The payload fits both ${name} and ${rival.webhook.name}. Tell readWebhook which it is, with \`name\`.`,
    );
  }
  // Without a property that it requires, the payload may as well be another webhook that has grown.
  const isInDoubt =
    others.some(({ fits }) => fits) &&
    best.issues.some(
      ({ keyword, path }) => keyword === "required" && path.length === 1,
    );
  if (!rival && !isInDoubt && best.known > best.size / 2) return best;
  throw new Refusal(
    400,
    `The payload breaks the spec. The nearest webhook is ${name}.`,
    {
      issues: issuesUnder(["body"], best.issues),
    },
  );
}

/** Throws a `Refusal` where the request is none of the webhooks, or may be several. */
export function identifyWebhook(
  webhooks: readonly DeclaredWebhook[],
  wanted: string | readonly string[] | undefined,
  request: Delivery,
): WebhookReading {
  const candidates = webhooks.filter(
    ({ name }) => wanted === undefined || [wanted].flat().includes(name),
  );
  if (candidates.length === 0)
    throw new Refusal(400, "The spec has no webhook of this name.");
  const isWanted =
    wanted !== undefined &&
    candidates.every(({ name }) => name === candidates[0]!.name);
  const delivery = openDelivery(request, candidates);
  const evidence = candidates.map((one) =>
    evidenceFor(one, delivery, webhooks, isWanted),
  );
  const most = Math.max(...evidence);
  if (most < 0) {
    throw new Refusal(
      400,
      "The request's headers and fixed values name no webhook of the spec. If it is one, tell readWebhook which, with `name`.",
    );
  }
  const named = candidates.filter((_, index) => evidence[index] === most);
  const readings = sentAs(delivery, named).map((one) =>
    readingAs(one, delivery),
  );
  return byShape(readings, isWanted || most > 0);
}
