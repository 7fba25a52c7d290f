import { allowsBody } from "../statuses.js";

/** Not `instanceof`: some adapters replace the global `Response`, and `fetch` still gives the original. */
export function isResponse(value: unknown): value is Response {
  const { status, arrayBuffer } = Object(value) as Partial<Response>;
  return typeof status === "number" && typeof arrayBuffer === "function";
}

/** What `fetch` gives for `HEAD`. The source of the body is closed. */
export function withoutBody(response: Response): Response {
  if (!response.body) return response;
  response.body.cancel().catch(() => undefined);
  return new Response(null, response);
}

/**
 * What a host is given for `HEAD`. Hosts say `Content-Length: 0` of no body, or of one that has ended already. So where
 * the length is unknown, the body is an empty stream that ends a moment later.
 */
export function headResponse(response: Response): Response {
  const head = withoutBody(response);
  if (head.headers.has("content-length") || !allowsBody(head.status))
    return head;
  const body = new ReadableStream({
    async pull(controller) {
      await new Promise((resolve) => setTimeout(resolve));
      controller.close();
    },
  });
  return new Response(body, head);
}
