import { createServer, type IncomingMessage, type Server } from "node:http";
import { tooLarge } from "../../../runtime/server/request/body-bytes.js";
import { corsHeaders, isAllowed, preflight } from "./cors.js";
import { MAX_REQUEST_BYTES, problem, type MockService } from "./service.js";
import { HOST } from "../listening.js";

/** `undefined` past the limit. The rest is then dropped, so that the sender still gets to read the refusal. */
function readBody(request: IncomingMessage): Promise<Blob | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer<ArrayBuffer>[] = [];
    let size = 0;
    if (Number(request.headers["content-length"]) > MAX_REQUEST_BYTES)
      return resolve(undefined);
    request.on("data", (chunk) => {
      size += chunk.length;
      if (size <= MAX_REQUEST_BYTES) chunks.push(chunk);
      else resolve(undefined);
    });
    request.on("end", () => resolve(new Blob(chunks))).on("error", reject);
  });
}

async function respond(
  service: MockService,
  request: IncomingMessage,
): Promise<Response> {
  const body = await readBody(request);
  if (!body) return problem(413, tooLarge(MAX_REQUEST_BYTES).message);
  const { method = "GET", url: target = "/" } = request;
  if (!target.startsWith("/"))
    return problem(400, "The request's target must be a path.");
  const headers = new Headers(
    Object.entries(request.headers).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]),
  );
  return service.respond({
    method,
    url: new URL(`http://${HOST}${target}`),
    headers,
    body,
  });
}

interface ServeOptions {
  /** The origins that may call it, beside the local ones. */
  readonly origins?: readonly string[];
  readonly onAnswer?: (request: IncomingMessage, status: number) => void;
}

export function mockServer(
  service: MockService,
  { origins = [], onAnswer }: ServeOptions = {},
): Server {
  return createServer(async (request, reply) => {
    const { origin } = request.headers;
    const isWelcome = origin === undefined || isAllowed(origin, origins);
    const response = isWelcome
      ? (preflight(request) ??
        (await respond(service, request).catch((error) =>
          problem(500, String(error)),
        )))
      : problem(
          403,
          `${origin} is not a local origin. Allow it with --origin.`,
        );
    const bytes = Buffer.from(await response.arrayBuffer());
    const headers = {
      ...Object.fromEntries(response.headers),
      ...(isWelcome && corsHeaders(origin, response)),
      vary: "origin, accept, prefer",
    };
    reply.statusCode = response.status;
    reply.setHeaders(new Headers(headers)).end(bytes);
    onAnswer?.(request, response.status);
  });
}
