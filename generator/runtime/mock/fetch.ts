import { OPERATION_NAME } from "../client/transport/fetch.js";
import { unlessAborted } from "../client/transport/timers.js";
import { percentDecode } from "../server/parameters/percent-encoding.js";
import { isResponse, withoutBody } from "../server/response/responses.js";
import { answer, type ReplyOverride } from "./answer.js";
import { MockError } from "./error.js";
import { isPlainObject } from "./objects.js";
import { recordedBody } from "./recorded-body.js";
import { MockRouter } from "./router.js";
import type { Call, FetchFor, MockFetchOptions, Routes } from "./types.js";

type AnyAnswer = ReplyOverride | Response;
type AnyOverride = AnyAnswer | ((call: Call) => AnyAnswer | Promise<AnyAnswer>);

/** `bases` are the paths of the API's servers. */
export function fetchFor<R extends Routes>(
  operations: R,
  bases: readonly string[],
  { seed = 0, baseUrl }: MockFetchOptions = {},
): FetchFor<R> {
  const routes = Object.entries(operations).map(([name, route]) => ({
    ...route,
    name,
  }));
  const knownBases =
    baseUrl === undefined
      ? bases
      : [new URL(baseUrl, "http://localhost").pathname];
  const router = new MockRouter(routes, knownBases);
  const calls: Call[] = [];
  const standing = new Map<string, AnyOverride>();
  const queued = new Map<string, AnyOverride[]>();

  async function respond(request: Request, caller: unknown): Promise<Response> {
    const { method, headers, signal } = request;
    const url = new URL(request.url);
    const [named] = router.findUnderAnyBase(
      method,
      url,
      ({ route }) => route.name === caller,
    );
    const found = named ? [] : router.findUnderAnyBase(method, url);
    const candidates = found.map(({ route }) => route);
    const match = named ?? found[0];
    if (!match)
      throw new MockError(`No operation answers ${method} ${url.pathname}.`);
    const { route, values } = match;
    const override =
      queued.get(route.name)?.shift() ?? standing.get(route.name) ?? {};
    const path = Object.fromEntries(
      [...values].map(([name, value]) => [name, percentDecode(value)]),
    );
    const call = {
      operation: route.name,
      path,
      query: url.searchParams,
      headers,
      body: undefined as unknown,
      request,
    };
    // Recorded before the body is read, so that calls keep their order.
    calls.push(call);
    const body = await recordedBody(request);
    const isJson = isPlainObject(body) || Array.isArray(body);
    call.body = isJson ? (route.bodyNames?.toProgram(body) ?? body) : body;
    const reply =
      typeof override === "function" ? await override(call) : override;
    if (!isResponse(reply))
      return answer(route, { ...call, body, seed, signal, candidates }, reply);
    // A standing response must stay unread for the next call.
    return reply === override ? reply.clone() : reply;
  }

  /** Tries an override at once, so that a wrong one fails at the line that gave it. */
  function checked(operation: string, override: AnyOverride): AnyOverride {
    const route = routes.find(({ name }) => name === operation);
    if (!route) throw new MockError(`There is no operation ${operation}.`);
    if (typeof override !== "function" && !isResponse(override)) {
      answer(
        route,
        { query: new URLSearchParams(), headers: new Headers(), seed },
        override,
      );
    }
    return override;
  }

  async function fetch(
    input: Request | URL | string,
    init?: RequestInit,
  ): Promise<Response> {
    const request = new Request(
      input instanceof Request ? input : new URL(input, "http://localhost"),
      init,
    );
    // Several operations may share a URL, so a generated client or handler says which one is meant.
    const caller: unknown = Reflect.get(init ?? Object(input), OPERATION_NAME);
    request.signal.throwIfAborted();
    const response = await unlessAborted(
      respond(request, caller),
      request.signal,
    );
    return request.method === "HEAD" ? withoutBody(response) : response;
  }

  const controls = {
    calls,
    callsTo: (operation: string) =>
      calls.filter((call) => call.operation === operation),
    on(operation: string, override: AnyOverride) {
      standing.set(operation, checked(operation, override));
      return fetch;
    },
    once(operation: string, override: AnyOverride) {
      queued.set(operation, [
        ...(queued.get(operation) ?? []),
        checked(operation, override),
      ]);
      return fetch;
    },
    reset() {
      calls.length = 0;
      standing.clear();
      queued.clear();
    },
  };
  return Object.assign(fetch, controls) as unknown as FetchFor<R>;
}
