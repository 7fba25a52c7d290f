import { schemesOf } from "../../../plan/wire/requests.js";
import type { Plan } from "../../../plan/plan.js";
import { answer } from "../../../runtime/mock/answer.js";
import { MockError } from "../../../runtime/mock/error.js";
import { recordedBody } from "../../../runtime/mock/recorded-body.js";
import type { MockRouter } from "../../../runtime/mock/router.js";
import type { BodyBytes } from "../../../runtime/server/request/body-bytes.js";
import { decodeRequest } from "../../../runtime/server/request/decode.js";
import type { Schemes } from "../../../runtime/server/endpoint.js";
import { problemResponse, Refusal } from "../../../runtime/server/refusal.js";
import { RequestHead } from "../../../runtime/server/request/request-head.js";
import {
  bestMatches,
  methodsOf,
  servedMatches,
  type Match,
} from "../../../runtime/server/routing/router.js";
import { declaredFor } from "../../../runtime/server/statuses.js";
import type { Strictness } from "../../../runtime/server/request/strictness.js";
import {
  headerItems,
  headerParameters,
} from "../../../runtime/wire/header-values.js";
import { MEBIBYTE } from "../../../spec/load/limits.js";
import { liveRouter, type LiveRoute } from "./live-routes.js";

export interface Incoming {
  readonly method: string;
  readonly url: URL;
  readonly headers: Headers;
  readonly body: Blob;
}

export const MAX_REQUEST_BYTES = 32 * MEBIBYTE;

/** No program gets the values, so only the spec can refuse a request. */
const LENIENT: Strictness = { maxDepth: Infinity, isLossless: false };

/** The title tells the server's own refusal from a failure that the spec declares. */
const TITLE = "Refused by wireproof mock";

export function problem(
  status: number,
  detail: string,
  headers?: Record<string, string>,
): Response {
  return problemResponse(new Refusal(status, detail, { headers }), {
    title: TITLE,
  });
}

/** The `404` of `Prefer: code=404`. */
function preferredCode(headers: Headers): string | undefined {
  return headerItems(headers.get("prefer") ?? "")
    .map((preference) => headerParameters(preference).get("code"))
    .find((code) => code !== undefined);
}

function unrouted(
  matches: readonly Match<LiveRoute>[],
  { method, url }: Incoming,
): Response {
  if (matches.length === 0)
    return problem(404, `No operation has the path ${url.pathname}.`);
  const allow = methodsOf(matches).join(", ");
  if (method === "OPTIONS")
    return new Response(null, { status: 204, headers: { allow } });
  return problem(405, `${url.pathname} takes ${allow}, not ${method}.`, {
    allow,
  });
}

/** Answers requests as a spec says that its API would. */
export class MockService {
  private readonly router: MockRouter<LiveRoute>;
  private readonly schemes: Schemes;
  private readonly seed: number;

  constructor(plan: Plan, seed: number) {
    this.router = liveRouter(plan);
    this.schemes = schemesOf(plan);
    this.seed = seed;
  }

  async respond(incoming: Incoming): Promise<Response> {
    const { method, url, headers, body } = incoming;
    const matches = servedMatches(this.router.find(url.pathname, url.search));
    const best = bestMatches(matches, method);
    if (best.length === 0) return unrouted(matches, incoming);
    const head = new RequestHead({ url: url.href, headers });
    const bytes = new Uint8Array(await body.arrayBuffer());
    const refusals = await Promise.all(
      best.map((match) => this.refusalBy(match, head, bytes)),
    );
    const accepting = best
      .filter((_, index) => !refusals[index])
      .map(({ route }) => route);
    return accepting.length > 0
      ? this.reply(accepting, incoming, bytes)
      : problemResponse(refusals[0]!, { title: TITLE });
  }

  private async refusalBy(
    { route, values }: Match<LiveRoute>,
    head: RequestHead,
    bytes: BodyBytes,
  ): Promise<Refusal | undefined> {
    const source = { head, pathValues: values, schemes: this.schemes };
    try {
      const limited = { ...route, maxBodyBytes: MAX_REQUEST_BYTES };
      await decodeRequest(limited, source, bytes, LENIENT);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  /** `candidates` are the operations that share the URL and accept the request. */
  private async reply(
    candidates: readonly LiveRoute[],
    { url, headers }: Incoming,
    bytes: BodyBytes,
  ): Promise<Response> {
    const code = preferredCode(headers);
    const status = code === undefined ? undefined : Number(code);
    const declaring = candidates.find(
      ({ responses }) => status === undefined || declaredFor(responses, status),
    );
    if (!declaring) {
      const { line, responses } = candidates[0]!;
      const statuses = Object.keys(responses).join(", ");
      return problem(
        400,
        `Prefer asks for code=${code}, but ${line} declares ${statuses}.`,
      );
    }
    const request = {
      query: url.searchParams,
      headers,
      body: await recordedBody(
        new Response(bytes, { headers }),
        MAX_REQUEST_BYTES,
      ),
      seed: this.seed,
      candidates,
    };
    try {
      return answer(declaring, request, {
        status,
        headers: code ? { "preference-applied": `code=${status}` } : {},
      });
    } catch (error) {
      if (error instanceof MockError) return problem(501, error.message);
      throw error;
    }
  }
}
