// The `fetch` of Node keeps all that it has sent, for a redirect, unless it is told that a redirect is an error.
import { bodySource } from "./byte-source.js";
import type { Attempt, Draft, Hop, Reply } from "../operation.js";
import { isIdempotent } from "./retry.js";
import { askedRedirect } from "./transport.js";

/** The diagnostics channel on which that `fetch` publishes the head of each response. */
const RESPONSE_HEADS = "undici:request:headers";

interface Head {
  readonly request: { origin: unknown; path: string; method: string };
  /** `headers` has names and values in turn. */
  readonly response: { statusCode: number; headers: unknown };
}

type Subscription = (name: string, listener: (head: Head) => void) => void;

interface NodeProcess {
  readonly versions?: Record<string, string | undefined>;
  getBuiltinModule?(name: "node:diagnostics_channel"): {
    subscribe: Subscription;
    unsubscribe: Subscription;
  };
}

function nodeProcess(): NodeProcess | undefined {
  const { process } = globalThis as unknown as { process?: NodeProcess };
  // Other runtimes claim a version of Node, but have no undici behind their `fetch`.
  return process?.versions?.["undici"] ? process : undefined;
}

function isRedirectFailure(error: unknown): boolean {
  type Failure = { cause?: { message?: unknown } } | undefined;
  return (error as Failure)?.cause?.message === "unexpected redirect";
}

function isAnswerTo({ url, method }: Hop, { request }: Head): boolean {
  return (
    request.method === method &&
    request.path === url.pathname + url.search &&
    request.origin === url.origin
  );
}

function redirectOf({ response: head }: Head): Reply[] {
  const { statusCode: status } = head;
  if (status < 300 || status >= 400 || !Array.isArray(head.headers)) return [];
  const texts = head.headers.map(String);
  const index = texts.findIndex(
    (text, at) => at % 2 === 0 && text.toLowerCase() === "location",
  );
  // A header holds one character for each byte.
  const location =
    index === -1 ? "" : head.headers[index + 1].toString("latin1");
  const response = new Response(null, { status, headers: { location } });
  const { headers } = response;
  return [{ status, headers, body: bodySource(response), response }];
}

/**
 * Sends a body that Node must not keep. The error for a redirect does not say where that leads, so its head is read
 * from the channel. A caller who sets `redirect` in `init` has chosen otherwise.
 */
export async function sendUnkept(
  send: Draft["send"],
  hop: Hop,
  attempt: Attempt,
): Promise<Reply> {
  const process = nodeProcess();
  if (!process || askedRedirect(attempt)) return send(hop, attempt);
  const channels = process.getBuiltinModule?.("node:diagnostics_channel");
  const heads: Head[] = [];
  const listener = (head: Head): void => {
    if (isAnswerTo(hop, head)) heads.push(head);
  };
  channels?.subscribe(RESPONSE_HEADS, listener);
  try {
    const init = { redirect: "error", window: null } as const;
    return await send({ ...hop, init }, attempt);
  } catch (error) {
    if (!isRedirectFailure(error)) throw error;
    // Where requests to one URL were redirected meanwhile, it is not known which redirect is this one's.
    const [redirect, ...others] = heads.flatMap(redirectOf);
    if (redirect && others.length === 0) return redirect;
    if (isIdempotent(attempt) && !attempt.closeStream)
      return send(hop, attempt);
    const message =
      'The server answered a large upload with a redirect. To follow it, set init: { redirect: "follow" }, which keeps the upload in memory';
    throw Object.assign(new Error(message), { code: "UPLOAD_REDIRECTED" });
  } finally {
    channels?.unsubscribe(RESPONSE_HEADS, listener);
  }
}
