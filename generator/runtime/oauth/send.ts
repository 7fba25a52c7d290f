// Requests to an authorization server, and what their answers mean.
import { answerError } from "../client/response/answer.js";
import { asBasic } from "../client/request/credentials.js";
import { perform } from "../client/call.js";
import type { Client, FetchInit } from "../client/call-types.js";
import { looseValueOf } from "../client/response/drift.js";
import { own } from "../wire/members.js";
import type { Answer, Draft, Operation } from "../client/operation.js";
import { readText } from "../client/response/response.js";
import { isHttp, parseUrl } from "../client/transport/transport.js";
import type { Token } from "./types.js";

export interface TokenRequest {
  /** The grant's function, for errors to name. */
  readonly name: string;
  readonly fields: Readonly<Record<string, string | undefined>>;
  /** The client's id and secret, where they go by Basic. */
  readonly login?: readonly [id: string, secret: string];
}

const SECRET_FIELDS = ["client_secret", "refresh_token", "client_assertion"];

/** Beside `Bearer` itself, what Slack, Apigee, eBay and others call a token that is sent as one. */
const BEARER_TYPE = /^(?:bearer.*|bot|user|jwt|.*access.?token)$/i;

/** The client's way of sending, without what is meant for the API: its credentials, headers, middleware and hooks. */
async function send<Value>(
  client: Client | undefined,
  url: URL,
  operation: Omit<Operation, "path">,
): Promise<Value> {
  const { fetch, timeoutMs, retries, retry } = client ?? {};
  const init: FetchInit & { cache?: unknown } = { ...client?.init };
  // Next.js caches even a POST when it is told to, and would give an expired token again.
  delete init.cache;
  delete init.next;
  const serverUrl = url.origin + url.search;
  const { data } = await perform(
    { serverUrl, fetch, init, timeoutMs, retries, retry },
    // A redirect would take the secrets along.
    operation.method === "POST" ? { init: { redirect: "manual" } } : {},
    { ...operation, path: url.pathname },
  );
  return data as Value;
}

async function readMembers(answer: Answer): Promise<(key: string) => unknown> {
  const body: object = Object(looseValueOf(await readText(answer)));
  return (key) => own(body, key);
}

/** The error has no text, since a body that lacks one token may hold another. */
function refuseAnswer(
  answer: Answer,
  expectation: string,
  key: string,
  keyword = "required",
): never {
  const issues = [{ message: `Expected ${expectation}`, path: [key], keyword }];
  throw answerError("invalid-response", { ...answer, text: "" }, { issues });
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

async function readToken(answer: Answer): Promise<Token> {
  const member = await readMembers(answer);
  const accessToken = textOf(member("access_token"));
  if (!accessToken) {
    if (!member("error")) refuseAnswer(answer, "a token", "access_token");
    // Some servers give a failure the status 200.
    const text = JSON.stringify({
      error: member("error"),
      error_description: member("error_description"),
    });
    throw answerError("http", { ...answer, text }, {});
  }
  // RFC 6749, section 7.1: a token of another type, such as DPoP, needs a proof that is not sent.
  const type = textOf(member("token_type")) ?? "Bearer";
  if (!BEARER_TYPE.test(type)) {
    const expectation = `"Bearer", got ${JSON.stringify(type)}`;
    refuseAnswer(answer, expectation, "token_type", "const");
  }
  // Some servers send the number as text, and some send 0 for a token that does not expire.
  const expiresIn = Number(member("expires_in"));
  return {
    accessToken,
    refreshToken: textOf(member("refresh_token")),
    expiresIn: expiresIn > 0 ? expiresIn : Infinity,
  };
}

function formEncoded(text: string): string {
  return String(new URLSearchParams({ "": text })).slice("=".length);
}

function writeRequest(draft: Draft, { fields, login }: TokenRequest): void {
  const form = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    form.set(name, value);
    if (SECRET_FIELDS.includes(name)) draft.secrets.push(value);
  }
  draft.body = String(form);
  draft.headers.set("content-type", "application/x-www-form-urlencoded");
  if (!login) return;
  // RFC 6749, section 2.3.1.
  const scheme = { name: "client", key: "authorization", write: asBasic };
  asBasic(draft, login.map(formEncoded).join(":"), scheme);
  draft.secrets.push(login[1]);
}

export function requestToken(
  client: Client | undefined,
  url: URL,
  request: TokenRequest,
): Promise<Token> {
  // It is retried like a GET, and not as a write: a token that was lost on its way is of use to no one.
  return send(client, url, {
    name: request.name,
    method: "POST",
    request: [(draft) => writeRequest(draft, request)],
    responses: { "2XX": readToken },
  });
}

/** The token endpoint that a server's metadata names (RFC 8414, OpenID Connect Discovery). */
export function discover(
  client: Client | undefined,
  url: URL,
  name: string,
): Promise<URL> {
  async function readEndpoint(answer: Answer): Promise<URL> {
    const member = await readMembers(answer);
    const endpoint = parseUrl(textOf(member("token_endpoint")) ?? "");
    const isAsSecure = [url.protocol, "https:"].includes(
      endpoint?.protocol ?? "",
    );
    if (endpoint && isHttp(endpoint) && isAsSecure) return endpoint;
    return refuseAnswer(answer, "an https URL", "token_endpoint");
  }
  return send(client, url, {
    name,
    method: "GET",
    responses: { "2XX": readEndpoint },
  });
}
