/** Not `instanceof`: some adapters replace the global `Response`, and `fetch` still gives the original. */
export function isResponse(value: unknown): value is Response {
  const { status, arrayBuffer } = Object(value) as Partial<Response>;
  return typeof status === "number" && typeof arrayBuffer === "function";
}

/** The answer to `HEAD`. The source of the body is closed. */
export function withoutBody(response: Response): Response {
  if (!response.body) return response;
  response.body.cancel().catch(() => undefined);
  return new Response(null, response);
}
