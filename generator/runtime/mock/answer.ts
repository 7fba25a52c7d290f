import { issuesOf } from "../checks/issues.js";
import { itemStream } from "../server/response/item-stream.js";
import { quality } from "../server/negotiation.js";
import { allowsBody, declaredFor } from "../server/statuses.js";
import { buildValue } from "./build.js";
import { MockError } from "./error.js";
import { assertValid } from "./factory.js";
import { addDeclaredHeaders } from "./headers.js";
import { isPlainObject } from "./objects.js";
import { onlyPage } from "./pages.js";
import { fork } from "./random.js";
import type { Content, Route } from "./routes.js";
import { isJsonType } from "../wire/media-types.js";

/** What the answer depends on. */
export interface MockRequest {
  readonly query: URLSearchParams;
  readonly headers: Headers;
  readonly body?: unknown;
  readonly seed: number;
  readonly signal?: AbortSignal;
  /** All the operations that the request could be meant for, where several share its URL. */
  readonly candidates?: readonly Route[];
}

/** What is left out is as in the usual answer. */
export interface ReplyOverride {
  readonly status?: number | undefined;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
}

const STREAM_ITEMS = 3;

/** The lowest declared success that suits `Accept`. For a range it is 200. */
function usualStatus({ responses }: Route, { headers }: MockRequest): number {
  const accept = headers.get("accept");
  const successes = Object.keys(responses).filter((key) => /^2\d\d$/.test(key));
  const suits = (key: string): boolean =>
    responses[key]!.length === 0 ||
    responses[key]!.some(({ mediaType }) => quality(accept, mediaType) > 0);
  return Number(successes.find(suits) ?? successes[0] ?? 200);
}

function asksForStream({ query, body }: MockRequest): boolean {
  if (isPlainObject(body) && body["stream"] === true) return true;
  const isForm = body instanceof FormData || body instanceof URLSearchParams;
  return (isForm ? body : query).get("stream") === "true";
}

/** By `Accept`; among equals, a stream for a request that says `stream: true`, else a whole body, JSON first. */
function byPreference(
  contents: readonly Content[],
  accept: string | null,
  request: MockRequest,
): Content[] {
  const wantsStream = asksForStream(request);
  const hasWantedKind = ({ stream }: Content): number =>
    Number(stream === wantsStream);
  const isJson = ({ mediaType }: Content): number =>
    Number(isJsonType(mediaType));
  return [...contents].sort(
    (a, b) =>
      quality(accept, b.mediaType) - quality(accept, a.mediaType) ||
      hasWantedKind(b) - hasWantedKind(a) ||
      isJson(b) - isJson(a),
  );
}

/** What the client of a route expects under a status. It reads an undeclared success as its first one. */
function expectedContents(
  { responses }: Route,
  status: number,
): readonly Content[] {
  const firstSuccess = status < 300 ? Object.values(responses)[0] : undefined;
  return declaredFor(responses, status) ?? firstSuccess ?? [];
}

/** A body that the clients of all the candidates accept, where there is one. */
function sharedBody(
  content: Content,
  status: number,
  { seed, candidates = [] }: MockRequest,
  subject: string,
): unknown {
  const others = candidates
    .flatMap((candidate) => expectedContents(candidate, status))
    .filter(
      (other) => other !== content && other.mediaType === content.mediaType,
    );
  try {
    return buildValue(
      [content, ...others].flatMap(({ recipes }) => recipes),
      { subject, seed },
    );
  } catch (error) {
    if (others.length === 0) throw error;
    return buildValue(content.recipes, { subject, seed });
  }
}

function buildBody(
  route: Route,
  content: Content,
  status: number,
  request: MockRequest,
  subject: string,
): unknown {
  const { seed } = request;
  if (content.stream) {
    return Array.from({ length: STREAM_ITEMS }, (_, index) =>
      buildValue(content.recipes, {
        subject,
        seed: index === 0 ? seed : fork(seed, index),
      }),
    );
  }
  const body = sharedBody(content, status, request, subject);
  if (!route.paging || status >= 300) return body;
  const page = onlyPage(body, route.paging, request, content.check);
  if (page !== undefined) return page;
  throw new MockError(
    `Cannot end the pages: ${subject} allows no empty list. Override the operation.`,
  );
}

function fitsContent(body: unknown, { stream, check }: Content): boolean {
  const isValid = (value: unknown): boolean =>
    issuesOf(check, value).length === 0;
  return stream ? Array.isArray(body) && body.every(isValid) : isValid(body);
}

function assertBody(content: Content, body: unknown, subject: string): void {
  if (!content.stream)
    return assertValid(`The body for ${subject}`, content.check, body);
  if (!Array.isArray(body))
    throw new MockError(`The body for ${subject} must be a list of items.`);
  body.forEach((item, index) =>
    assertValid(`Item ${index} for ${subject}`, content.check, item),
  );
}

/** Gives one item at a time, and fails once the call is aborted, as a real body does. */
function streamOf(
  items: readonly unknown[],
  content: Content,
  { signal }: MockRequest,
): ReadableStream<Uint8Array> {
  // Written at once, so that an item that cannot be written fails the call and not the stream.
  const texts = items.map((item) => content.write(item));
  if (content.end) texts.push(content.end);
  return itemStream(texts, String, {
    signal: signal ?? new AbortController().signal,
  });
}

/** A client that expects no body ignores one, so among the candidates one with a body answers. */
function answeringRoute(route: Route, request: MockRequest): Route {
  const hasBody = (one: Route): boolean =>
    Boolean(declaredFor(one.responses, usualStatus(one, request))?.length);
  return [route, ...(request.candidates ?? [])].find(hasBody) ?? route;
}

/** A response that the operation's client accepts. Throws a `MockError` rather than give another. */
export function answer(
  asked: Route,
  request: MockRequest,
  override: ReplyOverride,
): Response {
  const route =
    override.status === undefined ? answeringRoute(asked, request) : asked;
  const { status = usualStatus(route, request), body: given } = override;
  const headers = new Headers(override.headers);
  const subject = `the ${status} response of ${route.line}`;
  const declared = declaredFor(route.responses, status);
  if (!declared) {
    const statuses = Object.keys(route.responses).join(", ");
    throw new MockError(
      `${route.line} does not declare the status ${status}. It declares ${statuses}.`,
    );
  }
  addDeclaredHeaders(headers, route, status, { subject, seed: request.seed });
  if (declared.length === 0 || !allowsBody(status)) {
    if (given !== undefined)
      throw new MockError(`There is no body in ${subject}.`);
    return new Response(null, { status, headers });
  }

  const givenType = headers.get("content-type");
  const contents = byPreference(
    declared,
    givenType ?? request.headers.get("accept"),
    request,
  );
  const isChosenByBody = given !== undefined && !givenType;
  const content =
    contents.find((one) => isChosenByBody && fitsContent(given, one)) ??
    contents[0]!;
  const body =
    given === undefined
      ? buildBody(route, content, status, request, subject)
      : given;
  assertBody(content, body, subject);
  if (!givenType) headers.set("content-type", content.mediaType);
  const sent = content.stream
    ? streamOf(body as unknown[], content, request)
    : content.write(body);
  return new Response(sent, { status, headers });
}
