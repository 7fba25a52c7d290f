import { issuesOf } from "../checks/issues.js";
import { buildValue } from "./build.js";
import { MockError } from "./error.js";
import { isPlainObject } from "./objects.js";
import { assertValid } from "./factory.js";
import { onlyPage } from "./pages.js";
import { fork } from "./random.js";
import type { Content, Route } from "./routes.js";

/** What the answer depends on. */
export interface Question {
  readonly query: URLSearchParams;
  readonly headers: Headers;
  readonly body?: unknown;
  readonly seed: number;
  readonly signal?: AbortSignal;
  /** All the operations that the request could be meant for. */
  readonly twins?: readonly Route[];
}

/** What is left out is as in the usual answer. */
export interface Instructions {
  readonly status?: number | undefined;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
}

const STREAM_ITEMS = 3;
const BODILESS = [204, 205, 304];

/** The contents that an operation declares for a status, if it declares the status. */
export function contentsFor(
  { responses }: Route,
  status: number,
): readonly Content[] | undefined {
  if (!Number.isInteger(status) || status < 200 || status > 599)
    return undefined;
  // A route always lists its successes, so `default` stands for failures only.
  return (
    responses[status] ??
    responses[`${String(status)[0]}XX`] ??
    (status >= 300 ? responses["default"] : undefined)
  );
}

/** The lowest declared success that suits `Accept`. For a range it is 200. */
function usualStatus({ responses }: Route, { headers }: Question): number {
  const accept = headers.get("accept") ?? "*/*";
  const successes = Object.keys(responses).filter((key) => /^2\d\d$/.test(key));
  const suits = (key: string): boolean =>
    responses[key]!.length === 0 ||
    responses[key]!.some(({ mediaType }) => quality(accept, mediaType) > 0);
  return Number(successes.find(suits) ?? successes[0] ?? 200);
}

/** How much an `Accept` header wants a media type. */
function quality(accept: string, mediaType: string): number {
  const ranges = accept
    .toLowerCase()
    .split(",")
    .map((range) => range.split(";").map((part) => part.trim()));
  const [range] = [mediaType, mediaType.replace(/\/.*/, "/*"), "*/*"].flatMap(
    (name) => ranges.filter(([own]) => own === name),
  );
  return range
    ? Number(range.find((part) => part.startsWith("q="))?.slice(2) ?? 1)
    : 0;
}

/** By `Accept`; among equals, a stream for a request that says `stream: true`, else a whole body, JSON first. */
function byPreference(
  contents: readonly Content[],
  { headers, query, body }: Question,
): Content[] {
  const form =
    body instanceof FormData || body instanceof URLSearchParams ? body : query;
  const streaming =
    form.get("stream") === "true" ||
    (isPlainObject(body) && body["stream"] === true);
  const accept = headers.get("accept") ?? "*/*";
  const score = ({ mediaType, stream }: Content): number =>
    10_000 * quality(accept, mediaType) +
    2 * Number(stream === streaming) +
    Number(mediaType.endsWith("json"));
  return [...contents].sort((a, b) => score(b) - score(a));
}

/** A body that the clients of all twins accept, where there is one. */
function sharedBody(
  content: Content,
  status: number,
  { seed, twins = [] }: Question,
  subject: string,
): unknown {
  const others = twins
    .flatMap(
      (twin) =>
        contentsFor(twin, status) ??
        (status < 300 ? Object.values(twin.responses)[0] : []) ??
        [],
    )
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

function built(
  route: Route,
  content: Content,
  status: number,
  question: Question,
  subject: string,
): unknown {
  const { seed } = question;
  if (content.stream) {
    return Array.from({ length: STREAM_ITEMS }, (_, index) =>
      buildValue(content.recipes, {
        subject,
        seed: index === 0 ? seed : fork(seed, index),
      }),
    );
  }
  const body = sharedBody(content, status, question, subject);
  if (!route.paging || status >= 300) return body;
  const page = onlyPage(body, route.paging, question, content.check);
  if (page !== undefined) return page;
  throw new MockError(
    `Cannot end the pages: ${subject} allows no empty list. Override the operation.`,
  );
}

function checkOf({ stream, check }: Content): Content["check"] {
  return stream
    ? (items) => Array.isArray(items) && items.every((item) => check(item))
    : check;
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
  chunks: (string | Blob)[],
  signal: AbortSignal | undefined,
): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  return new ReadableStream(
    {
      pull(controller) {
        signal?.throwIfAborted();
        const chunk = chunks.shift();
        if (chunk === undefined) controller.close();
        else controller.enqueue(encoder.encode(String(chunk)));
      },
    },
    { highWaterMark: 0 },
  );
}

/** A response that the operation's client accepts. Throws a `MockError` rather than give another. */
export function answer(
  route: Route,
  question: Question,
  instructions: Instructions,
): Response {
  const { status = usualStatus(route, question), body: given } = instructions;
  // A client that expects no body ignores one.
  const hasBody = (one: Route): boolean =>
    Boolean(contentsFor(one, usualStatus(one, question))?.length);
  const fuller =
    instructions.status === undefined &&
    !hasBody(route) &&
    question.twins?.find(hasBody);
  if (fuller) return answer(fuller, question, instructions);
  const headers = new Headers(instructions.headers);
  const subject = `the ${status} response of ${route.line}`;
  const declared = contentsFor(route, status);
  if (!declared && instructions.status !== undefined) {
    const statuses = Object.keys(route.responses).join(", ") || "none";
    throw new MockError(
      `${route.line} does not declare the status ${status}. It declares ${statuses}.`,
    );
  }
  if (
    !declared?.length ||
    BODILESS.includes(status) ||
    route.method === "HEAD"
  ) {
    if (given !== undefined)
      throw new MockError(`There is no body in ${subject}.`);
    return new Response(null, { status, headers });
  }

  const forced = headers.get("content-type");
  const contents = byPreference(
    declared,
    forced
      ? { ...question, headers: new Headers({ accept: forced }) }
      : question,
  );
  const fitting =
    given === undefined || forced
      ? undefined
      : contents.find((one) => issuesOf(checkOf(one), given).length === 0);
  const content = fitting ?? contents[0]!;
  const body =
    given === undefined
      ? built(route, content, status, question, subject)
      : given;
  assertBody(content, body, subject);
  if (!forced) headers.set("content-type", content.mediaType);
  const sent = content.stream
    ? streamOf((body as unknown[]).map(content.write), question.signal)
    : content.write(body);
  return new Response(sent, { status, headers });
}
