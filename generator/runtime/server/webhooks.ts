import type { Issue } from "../checks/issues.js";
import { decodeBody } from "./bodies.js";
import {
  DEFAULT_MAX_BODY_BYTES,
  readBytes,
  type BodyBytes,
} from "./body-bytes.js";
import type { DeclaredWebhook } from "./endpoint.js";
import { DEFAULT_MAX_DEPTH, jsonValue } from "./json.js";
import { checkedLimit } from "./limits.js";
import { contentFor } from "./media-types.js";
import { issuesUnder, Refusal } from "./refusal.js";
import {
  assertSound,
  claimsOf,
  isSigned,
  keysOf,
  STANDARD_WEBHOOKS,
  type SignatureScheme,
} from "./signatures.js";

export interface WebhookOptions<Name extends string = string> {
  /** A signature by any of them passes, so that a secret can be replaced. One that is not set is passed over. */
  readonly secrets: readonly (string | undefined)[];
  /** How the sender signs. The default is Standard Webhooks. */
  readonly scheme?: SignatureScheme | undefined;
  /** How far the timestamp may be from now, either way. The default is 300. */
  readonly toleranceSeconds?: number | undefined;
  /** The webhook that this is, or those that it may be, where the payload does not tell. */
  readonly name?: Name | readonly Name[] | undefined;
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
    /** Where the scheme has one. A retry has the same, so it tells a duplicate. */
    readonly id: string | undefined;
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

/** The properties in which senders put the name of a webhook. */
const NAMING_PROPERTIES = ["type", "event"];

function candidatesOf(
  webhooks: readonly DeclaredWebhook[],
  wanted: WebhookOptions["name"],
): readonly DeclaredWebhook[] {
  if (wanted === undefined) return webhooks;
  const named = webhooks.filter(({ name }) => [wanted].flat().includes(name));
  if (named.length > 0) return named;
  throw new Refusal(400, "The spec has no webhook of this name.");
}

/** The candidates of a media type, or all where none has it, since senders are careless with `Content-Type`. */
function sentAs(
  contentType: string,
  candidates: readonly DeclaredWebhook[],
): readonly DeclaredWebhook[] {
  const typed = candidates.filter(({ content }) =>
    contentFor([content], contentType),
  );
  return typed.length > 0 ? typed : candidates;
}

/** The candidates that the payload names, or all where it names none. */
function namedBy(
  bytes: BodyBytes,
  candidates: readonly DeclaredWebhook[],
): readonly DeclaredWebhook[] {
  if (candidates.length === 1) return candidates;
  const payload: object = Object(jsonValue(new TextDecoder().decode(bytes)));
  const names = NAMING_PROPERTIES.map((key) => Reflect.get(payload, key));
  const named = candidates.filter(({ name }) => names.includes(name));
  return named.length > 0 ? named : candidates;
}

/** Of the webhooks whose schema the payload passes, the one that declares most of its properties. */
async function identify(
  bytes: BodyBytes,
  contentType: string,
  candidates: readonly DeclaredWebhook[],
  maxDepth: number,
): Promise<{ name: string; body: unknown }> {
  const readings = await Promise.all(
    candidates.map(async ({ name, content, properties }) => {
      const { value, issues } = await decodeBody(bytes, contentType, content, {
        maxDepth,
        isLossless: true,
      });
      const known = properties.filter((key) =>
        Object.hasOwn(Object(value), key),
      );
      return { name, body: value, issues, knownCount: known.length };
    }),
  );
  readings.sort(
    (a, b) => b.knownCount - a.knownCount || a.issues.length - b.issues.length,
  );
  const [best, next] = readings.filter(({ issues }) => issues.length === 0);
  if (!best) {
    const nearest = readings[0]!;
    throw new Refusal(
      400,
      `The payload breaks the spec. The nearest webhook is ${nearest.name}.`,
      {
        issues: issuesUnder(["body"], nearest.issues),
      },
    );
  }
  if (next?.knownCount === best.knownCount) {
    throw new Refusal(
      500,
      `The payload fits both ${best.name} and ${next.name}. Tell readWebhook which it is, with \`name\`.`,
    );
  }
  return best;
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
  } = options;
  assertSound(scheme);
  const keys = keysOf(options.secrets, scheme);
  try {
    const claims = claimsOf(
      request.headers,
      scheme,
      checkedLimit("toleranceSeconds", toleranceSeconds),
    );
    const bytes = await readBytes(
      request,
      checkedLimit("maxBodyBytes", maxBodyBytes),
    );
    if (!(await isSigned(bytes, claims, keys, scheme))) {
      throw new Refusal(401, "No signature matches the body.");
    }
    const candidates = namedBy(bytes, candidatesOf(webhooks, options.name));
    const contentType = request.headers.get("content-type") ?? "";
    const { name, body } = await identify(
      bytes,
      contentType,
      sentAs(contentType, candidates),
      checkedLimit("maxDepth", maxDepth),
    );
    return { name, body, id: claims.id } as ReceivedWebhook<Payloads, Name>;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new WebhookError(error.status, error.message, error.details.issues);
  }
}
