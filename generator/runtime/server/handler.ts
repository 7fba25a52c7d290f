import { OPERATION_NAME } from "../client/transport/fetch.js";
import { readBytes, type BodyBytes } from "./request/body-bytes.js";
import { declaredIn } from "./request/declared-input.js";
import { decodeRequest } from "./request/decode.js";
import type { Endpoint, RequestContent, Schemes } from "./endpoint.js";
import { headResponse, isResponse } from "./response/responses.js";
import { DEFAULT_MAX_DEPTH } from "./request/json.js";
import { checkedLimit } from "./limits.js";
import { DEFAULT_MAX_PARTS } from "./request/multipart.js";
import {
  NOT_IMPLEMENTED,
  problemOf,
  problemResponse,
  Refusal,
  withHeadersOf,
} from "./refusal.js";
import { writeReply, type Reply } from "./response/reply.js";
import { RequestHead } from "./request/request-head.js";
import {
  bestMatches,
  methodsOf,
  Router,
  servedMatches,
  type Match,
} from "./routing/router.js";
import { Security } from "./security.js";
import { routeOf, type Input, type Route } from "./served-route.js";
import { declaredFor } from "./statuses.js";
import type { Strictness } from "./request/strictness.js";
import type { AnyHandlerOptions, Fallback, RequestHandler } from "./types.js";
import {
  canBeStreamed,
  openUpload,
  streamedContent,
} from "./uploads/upload.js";

/** A request that has passed authentication and the checks. */
interface Admitted {
  readonly route: Route;
  readonly input: Input;
  readonly bytes: BodyBytes | undefined;
  /** Present where the body is still to be read, by the handler. */
  readonly streamed: RequestContent | undefined;
}

/** The refusal of a request for which no operation was found. */
function unrouted(matches: readonly Match<Route>[], method: string): Refusal {
  if (matches.length === 0)
    return new Refusal(404, "No operation has this path.");
  const methods = methodsOf(matches);
  if (methods.includes("GET") && !methods.includes("HEAD"))
    methods.push("HEAD");
  const allow = methods.join(", ");
  return new Refusal(405, `This path takes ${allow}, not ${method}.`, {
    headers: { allow },
  });
}

class Server {
  private readonly router = new Router<Route>();
  private readonly endpoints: readonly Endpoint[];
  private readonly schemes: Schemes;
  private readonly security: Security;
  private readonly strictness: Strictness;
  private readonly options: AnyHandlerOptions;

  constructor(
    endpoints: readonly Endpoint[],
    schemes: Schemes,
    options: AnyHandlerOptions,
  ) {
    const {
      auth = {},
      basePath = "",
      maxDepth = DEFAULT_MAX_DEPTH,
      maxParts = DEFAULT_MAX_PARTS,
      streams = {},
    } = options;
    if (!/^(\/[^?#]*)?$/.test(basePath)) {
      throw new TypeError(
        '`basePath` must be a path that begins with a slash, such as "/api".',
      );
    }
    for (const name of Object.keys(streams)) {
      const { body } = endpoints.find((one) => one.name === name) ?? {};
      if (!body?.contents.some(canBeStreamed))
        throw new TypeError(
          `\`streams\` names ${name}, which is no operation that takes bytes, JSON Lines or multipart.`,
        );
    }
    this.endpoints = endpoints;
    this.schemes = schemes;
    this.security = new Security(schemes, auth, endpoints);
    this.strictness = {
      maxDepth: checkedLimit("maxDepth", maxDepth),
      maxParts: checkedLimit("maxParts", maxParts),
      isLossless: true,
    };
    this.options = options;
    for (const endpoint of endpoints)
      this.router.add(routeOf(endpoint, options), basePath);
  }

  async respond(request: Request): Promise<Response> {
    const { method } = request;
    let operation: string | undefined;
    let response: Response;
    try {
      const head = new RequestHead(request);
      const matches = servedMatches(
        this.router.find(head.path, head.query),
      ).filter(({ hasFixedQuery }) => hasFixedQuery);
      const best = bestMatches(matches, method);
      operation = best[0]?.route.name;
      const outcome =
        best.length > 0
          ? await this.admit(best, head, request)
          : unrouted(matches, method);
      if (outcome instanceof Refusal) {
        response = await this.refuse(outcome, request, operation);
      } else if (isResponse(outcome)) {
        response = outcome;
      } else {
        operation = outcome.route.name;
        response = await this.serve(outcome);
      }
    } catch (error) {
      response = await this.recover(error, request, operation);
    }
    return method === "HEAD" ? headResponse(response) : response;
  }

  /** The answer to what has been thrown. */
  private async recover(
    error: unknown,
    request: Request,
    operation: string | undefined,
  ): Promise<Response> {
    if (isResponse(error)) return error;
    if (error instanceof Refusal) return this.refuse(error, request, operation);
    void this.report(error, request, operation);
    return this.refuse(
      new Refusal(500, "The server could not answer."),
      request,
      operation,
    );
  }

  private async refuse(
    refusal: Refusal,
    request: Request,
    operation: string | undefined,
  ): Promise<Response> {
    try {
      const own = await this.options.refuse?.({
        ...problemOf(refusal),
        operation,
        request,
      });
      if (isResponse(own)) return withHeadersOf(refusal, own);
    } catch (error) {
      if (isResponse(error)) return withHeadersOf(refusal, error);
      void this.report(error, request, operation);
    }
    const endpoint = this.endpoints.find(({ name }) => name === operation);
    const declared = declaredFor(endpoint?.responses ?? {}, refusal.status);
    return problemResponse(refusal, { bodyOf: declared?.refusal });
  }

  /** Where several operations share a URL, the request goes to the first that admits it. */
  private async admit(
    matches: readonly Match<Route>[],
    head: RequestHead,
    request: Request,
  ): Promise<Admitted | Refusal | Response> {
    let reading: Promise<BodyBytes> | undefined;
    let firstRefusal: Refusal | Response | undefined;
    for (const { route: written, values } of matches) {
      const verdict = written.security
        ? await this.security
            .authenticate(written, head, request)
            .catch((error: unknown) => this.rethrowUnlessPassedOn(error))
        : {};
      // A caller whom nothing has checked must not reach the operation.
      const route = verdict
        ? written
        : { ...written, handle: undefined, maxStreamBytes: undefined };
      const auth = verdict ?? {};
      if (auth instanceof Refusal || isResponse(auth)) {
        firstRefusal ??= auth;
        continue;
      }
      try {
        const streamed = streamedContent(route, head);
        if (route.body && !streamed)
          reading ??= readBytes(request, route.maxBodyBytes);
        const bytes = reading && (await reading);
        const source = { head, pathValues: values, schemes: this.schemes };
        const decoded = await decodeRequest(
          route,
          source,
          streamed ? undefined : bytes,
          this.strictness,
        );
        return {
          route,
          input: { auth, request, ...declaredIn(decoded, route) },
          bytes,
          streamed,
        };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        firstRefusal ??= error;
      }
    }
    return firstRefusal!;
  }

  private async serve({
    route,
    input,
    bytes,
    streamed,
  }: Admitted): Promise<Response> {
    const { request } = input;
    const { fallback, validateResponses = true } = this.options;
    const passOn = (): ReturnType<Fallback> =>
      fallback!(unreadCopy(request, bytes, route));
    if (!route.handle) return passOn();
    const context =
      this.options.context && (await this.options.context(request));
    const upload =
      streamed &&
      (await openUpload(route, streamed, request, bytes, this.strictness));
    let reply: Reply | Response;
    try {
      reply = await route.handle({ ...input, ...upload?.input, context });
    } catch (error) {
      // A body that has been opened as a stream cannot be given to another.
      if (upload) throw error;
      this.rethrowUnlessPassedOn(error);
      return passOn();
    } finally {
      upload?.assertSound();
    }
    if (isResponse(reply)) return reply;
    return writeReply(reply, {
      endpoint: route,
      request,
      validates: validateResponses,
      onError: (error) => void this.report(error, request, route.name),
    });
  }

  private rethrowUnlessPassedOn(error: unknown): undefined {
    const isPassedOn =
      error instanceof Refusal && error.status === NOT_IMPLEMENTED;
    if (!isPassedOn || !this.options.fallback) throw error;
    return undefined;
  }

  private async report(
    error: unknown,
    request: Request,
    operation: string | undefined,
  ): Promise<void> {
    const { onError } = this.options;
    try {
      if (onError) await onError(error, { request, operation });
      else console.error(error);
    } catch (failure) {
      console.error(failure);
    }
  }
}

/** A standard request, whatever the host has passed, whose body can be read again. */
function unreadCopy(
  { url, method, headers, signal }: Request,
  bytes: BodyBytes | undefined,
  { name }: Route,
): Request {
  const copy = new Request(url, {
    method,
    headers,
    signal,
    body: bytes?.length ? bytes : null,
  });
  // A mock knows no `basePath`, and so might take the URL for that of another operation.
  return Object.assign(copy, { [OPERATION_NAME]: name });
}

export function handlerFor(
  endpoints: readonly Endpoint[],
  schemes: Schemes,
  options: AnyHandlerOptions,
): RequestHandler {
  const server = new Server(endpoints, schemes, options);
  // After a `Request`, hosts pass arguments of their own, which are no `init`.
  return (input: Request | URL | string, init?: RequestInit) =>
    server.respond(
      typeof input === "string" || input instanceof URL
        ? new Request(input, init)
        : input,
    );
}
