import { onWire } from "../../checks/codec.js";
import type { Finding } from "../../checks/findings.js";
import { issueOf, type Issue } from "../../checks/issues.js";
import { membersAsSent } from "../../checks/rounded.js";
import { defer } from "../../drift/defer.js";
import type { DriftMode } from "../../drift/modes.js";
import { DEFAULT_MAX_BODY_BYTES, readBytes } from "../request/body-bytes.js";
import { decompressed } from "../request/compression.js";
import type { DeclaredWebhook } from "../endpoint.js";
import { DEFAULT_MAX_DEPTH } from "../request/json.js";
import { checkedLimit } from "../limits.js";
import { issuesUnder, Refusal } from "../refusal.js";
import {
  assertSound,
  claimsOf,
  isSigned,
  keysOf,
  STANDARD_WEBHOOKS,
  type SignatureScheme,
} from "./signatures.js";
import { identifyWebhook, type WebhookReading } from "./webhook-identity.js";

export interface WebhookOptions<Name extends string = string> {
  /** A signature by any of them passes, so that a secret can be replaced. One that is not set is passed over. */
  readonly secrets: readonly (string | undefined)[];
  /** How the sender signs. The default is Standard Webhooks. */
  readonly scheme?: SignatureScheme | undefined;
  /** How far the timestamp may be from now, either way. The default is 300. */
  readonly toleranceSeconds?: number | undefined;
  /** The webhook that this is, or those that it may be, where the request does not tell. */
  readonly name?: Name | readonly Name[] | undefined;
  /** What to do with a payload that departs from the spec. The default is `"defer"`. */
  readonly drift?: DriftMode | undefined;
  /** The default is 1 MiB. */
  readonly maxBodyBytes?: number | undefined;
  /** How deep the lists and objects of a payload may be nested. The default is 64. */
  readonly maxDepth?: number | undefined;
}

/** A verified webhook. `Payloads` gives the type of each webhook's body, by its name. */
export type ReceivedWebhook<Payloads, Names extends keyof Payloads> = {
  [Name in Names]: {
    readonly name: Name;
    readonly body: Payloads[Name];
    /** Where the scheme or the spec has one. A retry has the same, so it tells a duplicate. */
    readonly id: string | undefined;
    /** Present where the payload departs from the spec. */
    readonly issues?: readonly Issue[];
  };
}[Names];

/** A webhook that is not accepted. Its message may be sent to the caller. */
export class WebhookError extends Error {
  override readonly name = "WebhookError";
  /** The status to answer with. */
  readonly status: number;
  /** Why the payload breaks the spec, where it does. */
  readonly issues: readonly Issue[];

  constructor(status: number, message: string, issues: readonly Issue[] = []) {
    super(message);
    this.status = status;
    this.issues = issues;
  }
}

const DEFAULT_TOLERANCE_SECONDS = 300;

function bodyIssues(findings: readonly Finding[]): Issue[] {
  return issuesUnder(["body"], findings.map(issueOf));
}

/** Leaves a payload as the program is to get it. Throws a `Refusal` where it cannot have it. */
function settleDrift(
  { webhook, findings, issues, text }: WebhookReading,
  drift: DriftMode,
): void {
  const message = `The payload breaks the spec of ${webhook.name}.`;
  const wrong = findings.filter(({ breaksType }) => breaksType);
  const isUsable =
    findings.length > 0 &&
    (drift === "pass" ||
      (drift === "defer" && wrong.every(({ steps }) => steps.length > 0)));
  if (issues.length > 0 && !isUsable)
    throw new Refusal(400, message, { issues: issuesUnder(["body"], issues) });
  if (drift !== "defer") return;
  const sentAt =
    webhook.content?.format === "json" ? membersAsSent(text) : undefined;
  for (const finding of wrong)
    defer(
      finding,
      onWire(webhook.content!.check!, finding),
      sentAt ?? (() => finding.value),
      () => new WebhookError(400, message, bodyIssues([finding])),
    );
}

/** Verifies the bytes of a request, and only then parses and checks them. */
export async function receiveWebhook<
  Payloads,
  Name extends keyof Payloads & string,
>(
  webhooks: readonly DeclaredWebhook[],
  request: Request,
  options: WebhookOptions<Name>,
): Promise<ReceivedWebhook<Payloads, Name>> {
  const {
    scheme = STANDARD_WEBHOOKS,
    toleranceSeconds = DEFAULT_TOLERANCE_SECONDS,
    maxBodyBytes = DEFAULT_MAX_BODY_BYTES,
    maxDepth = DEFAULT_MAX_DEPTH,
    drift = "defer",
  } = options;
  assertSound(scheme);
  const keys = keysOf(options.secrets, scheme);
  try {
    const claims = claimsOf(
      request.headers,
      scheme,
      checkedLimit("toleranceSeconds", toleranceSeconds),
    );
    const { headers } = request;
    const limit = checkedLimit("maxBodyBytes", maxBodyBytes);
    const sent = await readBytes(request, limit);
    const bytes = await decompressed(
      sent,
      headers.get("content-encoding"),
      limit,
    );
    // Some senders sign before they compress, and some after.
    const isVerified =
      (await isSigned(sent, claims, keys, scheme)) ||
      (bytes !== sent && (await isSigned(bytes, claims, keys, scheme)));
    if (!isVerified) throw new Refusal(401, "No signature matches the body.");
    const reading = identifyWebhook(webhooks, options.name, {
      headers,
      bytes,
      maxDepth: checkedLimit("maxDepth", maxDepth),
    });
    settleDrift(reading, drift);
    const { webhook, body, issues } = reading;
    const declaredId = webhook.idHeader && headers.get(webhook.idHeader);
    return {
      name: webhook.name as Name,
      body,
      id: claims.id ?? (declaredId || undefined),
      ...(issues.length > 0 && { issues: issuesUnder(["body"], issues) }),
    } as ReceivedWebhook<Payloads, Name>;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new WebhookError(error.status, error.message, error.details.issues);
  }
}
