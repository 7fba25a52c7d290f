import type { Content, Operation } from "../../model/api.js";
import type { Plan } from "../../plan/plan.js";
import type { Issue } from "../../runtime/checks/issues.js";
import { answer, contentsFor } from "../../runtime/mock/answer.js";
import { MockError } from "../../runtime/mock/error.js";
import { bodyOf } from "../../runtime/mock/fetch.js";
import { matches, twinsIn, type Match } from "../../runtime/mock/match.js";
import { basesOf } from "../../values/bases.js";
import { liveRoutes, type LiveRoute } from "./live-routes.js";
import { RequestChecker, type ReceivedRequest } from "./request-issues.js";

export interface Incoming {
  readonly method: string;
  readonly url: URL;
  readonly headers: Headers;
  readonly body: Blob;
}

/** The server's own refusal, as RFC 9457 problem details. */
export function problem(
  status: number,
  detail: string,
  extra: { issues?: Issue[]; headers?: Record<string, string> } = {},
): Response {
  const headers = {
    "content-type": "application/problem+json",
    ...extra.headers,
  };
  const body = {
    title: "Refused by wireproof mock",
    status,
    detail,
    issues: extra.issues,
  };
  return new Response(`${JSON.stringify(body, undefined, 2)}\n`, {
    status,
    headers,
  });
}

function contentOf({ body }: Operation, headers: Headers): Content | undefined {
  const sent = (headers.get("content-type") ?? "application/octet-stream")
    .split(";")[0]!
    .trim()
    .toLowerCase();
  return [sent, sent.replace(/\/.*/, "/*"), "*/*"]
    .flatMap(
      (name) =>
        body?.contents.filter(({ mediaType }) => mediaType === name) ?? [],
    )
    .at(0);
}

/** Answers requests as a spec says that its API would. */
export class MockService {
  private readonly routes: readonly LiveRoute[];
  private readonly bases: readonly string[];
  private readonly checker: RequestChecker;
  private readonly seed: number;

  constructor(plan: Plan, seed: number) {
    const { api } = plan;
    const credentials = api.securitySchemes.flatMap((scheme) =>
      scheme.kind === "apiKey" && scheme.in === "query"
        ? [scheme.parameter]
        : [],
    );
    this.routes = liveRoutes(plan);
    this.bases = basesOf(api.servers);
    this.checker = new RequestChecker(api.definitions, credentials);
    this.seed = seed;
  }

  async respond(incoming: Incoming): Promise<Response> {
    const { method, url } = incoming;
    const found = matches(this.routes, this.bases, url, false);
    const methods = new Set(found.map(({ route }) => route.method));
    // Tools that wait for a server to start ask with HEAD.
    const isImplied = method === "HEAD" && !methods.has(method);
    const twins = twinsIn(found, isImplied ? "GET" : method);
    const refusals = await Promise.all(
      twins.map((match) => this.refusal(match, incoming)),
    );
    const willing = twins
      .filter((_, index) => !refusals[index])
      .map(({ route }) => route);
    if (willing.length > 0) return this.reply(willing, incoming);
    if (refusals[0]) return refusals[0];
    if (found.length === 0)
      return problem(404, `No operation has the path ${url.pathname}.`);
    const allow = [...methods].join(", ");
    if (method === "OPTIONS")
      return new Response(null, { status: 204, headers: { allow } });
    return problem(405, `${url.pathname} takes ${allow}, not ${method}.`, {
      headers: { allow },
    });
  }

  private async refusal(
    { route, values }: Match<LiveRoute>,
    { url, headers, body }: Incoming,
  ): Promise<Response | undefined> {
    const { operation, line } = route;
    const request: ReceivedRequest = {
      path: values,
      query: url.search.slice(1),
      headers,
      body,
    };
    const issues = this.checker.parameterIssues(operation, request);
    const content = contentOf(operation, headers);
    // An empty file, form or text is still a body.
    const isSent =
      body.size > 0 ||
      (content && headers.has("content-type") && content.format !== "json");
    if (!isSent) {
      if (operation.body?.required)
        issues.push({ path: ["body"], message: "Expected a body" });
    } else if (content) {
      issues.push(...(await this.checker.bodyIssues(content, request)));
    } else if (operation.body) {
      const expected = operation.body.contents
        .map(({ mediaType }) => mediaType)
        .join(" or ");
      issues.push({
        path: ["headers", "content-type"],
        message: `Expected ${expected}`,
      });
      return problem(415, `${line} does not take this media type.`, { issues });
    }
    return issues.length > 0
      ? problem(400, `The request breaks the spec of ${line}.`, { issues })
      : undefined;
  }

  private async reply(
    twins: readonly LiveRoute[],
    { url, headers, body }: Incoming,
  ): Promise<Response> {
    const code = /(?:^|[,;])\s*code\s*=\s*"?([^\s",;]*)/i.exec(
      headers.get("prefer") ?? "",
    )?.[1];
    const status = code === undefined ? undefined : Number(code);
    const route =
      twins.find((twin) => contentsFor(twin, status ?? 0)) ?? twins[0]!;
    if (status !== undefined && !contentsFor(route, status)) {
      const statuses = Object.keys(route.responses).join(", ") || "no status";
      return problem(
        400,
        `Prefer asks for code=${code}, but ${route.line} declares ${statuses}.`,
      );
    }
    const question = {
      query: url.searchParams,
      headers,
      body: await bodyOf(new Response(body, { headers })),
      seed: this.seed,
      twins,
    };
    try {
      return answer(route, question, {
        status,
        headers: code ? { "preference-applied": `code=${status}` } : {},
      });
    } catch (error) {
      if (error instanceof MockError) return problem(501, error.message);
      throw error;
    }
  }
}
